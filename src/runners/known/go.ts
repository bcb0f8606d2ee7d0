import type { Runner, Selects } from '../runner.ts';
import { folderOf, LONGEST_LIST, mayBeIn, namesFile, removed, type Suite, type TestRef } from '../suite.ts';

const TEST_FILE = /_test\.go$/;
const TEST_FUNCTION = /(?<=^func )(?!TestMain\b)(?:Test|Example|Fuzz)[\p{L}\d_]*/gmu;
const SYSTEM = '(?:windows|darwin|linux|unix|[a-z]+bsd|solaris|plan9|js|wasm|amd64|arm64|arm|386)';
const FOR_SOME_SYSTEMS = new RegExp(String.raw`^.*_${SYSTEM}_test\.go\n|\n//go:build .*\b${SYSTEM}\b`);

/** Unlike `./...`, these do not stop at another module. */
const BY_IMPORT_PATH = /^(?:work|\w[\w.-]{0,200}\/[\w./-]{0,500}\.\.\.)$/;

/** `-run` picks the tests. The other packages lose their test files, or each would still be linked and started. */
const byName: Selects = {
  files: TEST_FILE,
  async only(tests, suite) {
    const own = tests.filter(mayBeIn(TEST_FILE));
    const packages = new Set(own.map(({ file }) => folderOf(file)));
    const isKnown = own.every(({ file }) => file !== '');
    const sources = [...suite.modes.keys()].filter((path) => path.endsWith('.go'));
    const testFiles = sources.filter((path) => TEST_FILE.test(path));
    // A package of tests alone would vanish, and the command may name it.
    const withCode = new Set(sources.filter((path) => !TEST_FILE.test(path)).map(folderOf));
    const isNeeded = (path: string): boolean => !isKnown || packages.has(folderOf(path));
    const gone = testFiles.filter(
      (path) => !isNeeded(path) && withCode.has(folderOf(path)) && !/(?:^|\/)testdata\//.test(path),
    );
    const pattern = await patternFor(own, testFiles.filter(isNeeded), suite);
    return { files: gone.map(removed), ...(pattern && { env: { GOFLAGS: `-run=${pattern}` } }) };
  },
};

/** Undefined if it is too long, or would be inherited by a `go test` that one of the tests starts. */
async function patternFor(tests: readonly TestRef[], files: string[], suite: Suite): Promise<string | undefined> {
  const texts = await suite.read(files);
  const declared = new Map([...texts].map(([path, text]) => [path, [...(text.match(TEST_FUNCTION) ?? [])]]));
  const known = new Set([...declared.values()].flat());
  const names = new Set<string>();
  const wholePackages = new Set<string>();
  for (const test of tests) {
    const inFile = (namesFile(test) && declared.get(test.file)) || [];
    // A helper, or a method of a suite, is run by a test in some other file.
    const standsAlone = inFile.length > 0 && !/^func \([^)\n]*\) Test/m.test(texts.get(test.file) ?? '');
    if (known.has(test.name)) names.add(test.name);
    else if (test.name === '' && standsAlone) for (const name of inFile) names.add(name);
    else if (test.file === '') return undefined;
    else wholePackages.add(folderOf(test.file));
  }
  for (const [path, inFile] of declared)
    if (wholePackages.has(folderOf(path))) for (const name of inFile) names.add(name);
  const pattern = `^(${[...names].join('|')})$`;
  const startsGoTest = [...texts.values()].some((text) => /"go",\s*"test"/.test(text));
  return pattern.length > LONGEST_LIST || startsGoTest ? undefined : pattern;
}

const SHARED = {
  toolchain: {
    tests: { files: ['**/*_test.go'], declaration: /^func (Test(?!Main\b)\w*)/gm, conditional: FOR_SOME_SYSTEMS },
    packages: { manifests: ['go.mod'], nested: 'apart', workspace: { file: 'go.work', target: BY_IMPORT_PATH } },
    install: () => ({ steps: [{ uses: 'actions/setup-go@v6', with: { 'go-version': 'stable', cache: false } }] }),
  },
  deselectingFlags: /-run|-skip/,
  stop: {
    flag: '-failfast',
    variable: 'GOFLAGS',
    saved: ['go', 'env', 'GOFLAGS'],
    inheritedBy: { endings: ['go'], pattern: /"os.exec"|execabs|StartProcess|syscall\.(Fork)?Exec|testscript|icmd/ },
  },
  selects: byName,
  uncached: () => ({ env: { GOFLAGS: '-count=1' } }),
  cacheHit: /^(?:ok|✓)[ \t]{2,}([\w.~/-]+)[ \t]+\(cached\)/gm,
} satisfies Partial<Runner>;

export const go: Runner = {
  ...SHARED,
  name: 'go',
  starts: /go test(?!.{0,500} -c(?!\S))/,
  isUsedBy: (project) => project.has('go.{mod,work}'),
  usual: () => 'go test ./...',
  report: 'test-report.jsonl',
  flags: '-json -count=1',
  flagsGoFirst: true,
  flagsVariable: 'GOFLAGS',
  // With -json, `go vet` exits 0 whatever it finds, and `go list` prints something else.
  disturbs: /\bgo (?!test\b)|lint|staticcheck/,
  pipe: '| tee',
};

export const gotestsum: Runner = {
  ...SHARED,
  name: 'gotestsum',
  program: 'gotestsum',
  starts: /gotestsum/,
  isUsedBy: () => false,
  usual: () => 'gotestsum -- -count=1 ./...',
  report: 'junit.xml',
  env: 'GOTESTSUM_JUNITFILE={report}',
  drops: / --junitfile[= ]\S+| --watch(?!\S)/g,
  steps: () => [{ run: 'go install gotest.tools/gotestsum@latest' }],
};
