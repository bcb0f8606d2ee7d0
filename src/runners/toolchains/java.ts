import { posix } from 'node:path';
import type { Toolchain } from '../runner.ts';
import { mayBeIn, namesFile, type Suite, type TestRef } from '../suite.ts';

export const java: Toolchain = {
  tests: {
    files: ['**/src/test/**/*.{java,kt}'],
    declaration: /^[ \t]*@Test\b/gm,
    title: /(?<=@DisplayName\(")[^"\\\n]+/g,
    // Its tests are reported under the classes that extend it.
    conditional: /^(?:public )?abstract class /m,
  },
  packages: { manifests: ['pom.xml', '{build,settings}.gradle{,.kts}'], nested: 'within' },
  install: () => ({
    steps: [{ uses: 'actions/setup-java@v5', with: { distribution: 'temurin', 'java-version': '21' } }],
  }),
};

export const JAVA_SOURCE = /\.(?:java|kt|groovy|scala)$/;

/**
 * The methods to run, by the simple names of their classes, where '' stands for all. A class that extends one of them
 * inherits its tests, and so is among them. Undefined if a test's class is not known.
 */
export async function methodsByClass(
  tests: readonly TestRef[],
  suite: Suite,
): Promise<Map<string, Set<string>> | undefined> {
  const own = tests.filter(mayBeIn(JAVA_SOURCE));
  if (!own.every((test) => namesFile(test) && suite.modes.has(test.file))) return undefined;
  const texts = await suite.read(
    [...suite.testFiles, ...own.map(({ file }) => file)].filter((path) => JAVA_SOURCE.test(path)),
  );
  const classesIn = (path: string): string[] => [
    posix.parse(path).name,
    ...(texts.get(path)?.match(/(?<=^(?:[a-z]{1,9} ){0,3}class )\w+/gm) ?? []),
  ];
  const parents = [...texts].map(([path, text]) => ({
    path,
    names: new Set(
      text
        .match(/\bclass [^{;]{0,500}/g)
        ?.join()
        .match(/\w+/g),
    ),
  }));
  const methods = new Map<string, Set<string>>();
  for (const file of new Set(own.map((test) => test.file))) {
    // Only a plain name can be asked for. Kotlin's may have spaces.
    const names = own.filter((test) => test.file === file).map(({ name }) => /(?<=^|::)\w+$/.exec(name)?.[0] ?? '');
    const classes = new Set(classesIn(file));
    for (const name of classes) {
      methods.set(name, new Set([...(methods.get(name) ?? []), ...names]));
      for (const { path } of parents.filter((each) => each.names.has(name)))
        for (const heir of classesIn(path)) classes.add(heir);
    }
  }
  return [...methods.keys()].every((name) => /^\w+$/.test(name)) ? methods : undefined;
}
