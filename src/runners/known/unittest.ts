import { posix } from 'node:path';
import { type Modules, unneededFiles } from '../left-out.ts';
import type { Selects } from '../runner.ts';
import { emptied, foldersOf, namesFile } from '../suite.ts';

const MODULES: Modules = {
  files: /\.py$/,
  declaresTests: /^[ \t]+(?:async )?def test/m,
  imports: (_, text) => [...new Set(text.match(/\w+/g))],
  names: (path) => [posix.basename(path, '.py')],
};

/** For the end of a test module. `import *` can carry it into another module, whose tests it leaves alone. */
const loadTests = (methods: string[]): string => `
def load_tests(loader, tests, pattern, earlier=globals().get("load_tests")):
    import unittest

    def wanted(suite):
        for test in suite:
            if isinstance(test, unittest.TestSuite):
                yield from wanted(test)
            elif type(test).__module__ != __name__ or test._testMethodName in ${JSON.stringify(methods)}:
                yield test

    return loader.suiteClass(wanted(earlier(loader, tests, pattern) if earlier else tests))
`;

/** The other test modules are emptied and not removed, since the command may name them. */
export const byLoadTests: Selects = {
  files: MODULES.files,
  async only(tests, suite) {
    const unneeded = await unneededFiles(tests, suite, MODULES);
    if (!unneeded) return undefined;
    const whole = new Set(tests.filter(({ name }) => !name.includes('::')).map(({ file }) => file));
    const methods = new Map<string, string[]>();
    for (const { file, name } of tests.filter(namesFile)) {
      const method = name.slice(name.lastIndexOf(':') + 1);
      if (!methods.get(file)?.push(method)) methods.set(file, [method]);
    }
    const filtered = [...methods]
      .filter(
        ([file]) => /(?<!__init__)\.py$/.test(file) && ![file, ...foldersOf(file)].some((each) => whole.has(each)),
      )
      .map(([file, names]) => suite.append(file, loadTests(names)));
    const modules = unneeded.filter((path) => posix.basename(path).startsWith('test'));
    return { files: [...modules.map(emptied), ...(await Promise.all(filtered))] };
  },
};
