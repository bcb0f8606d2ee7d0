import { CannotCheck } from '../text/errors.ts';
import { pathMatcher } from '../text/glob.ts';

/** Files that change how tests run without being tests. Adding one can bend a suite as surely as editing a test. */
export const HARNESS_FILES = [
  '**/conftest.py',
  '**/{pytest,.pytest}.{ini,toml}',
  '**/{jest,vitest}.{config,setup,workspace}.*',
  '**/{playwright,cypress,ava}.config.*',
  '**/karma.conf.*',
  '**/setupTests.*',
  '**/.mocharc*',
  '**/.rspec',
  '**/{spec,rails,test}_helper.{rb,exs}',
  '**/phpunit.xml{,.dist}',
  '**/phpunit.dist.xml',
  '**/.config/nextest.toml',
  '**/junit-platform.properties',
];

/** The default for the policy's `test-files`. */
export const TEST_FILES = [
  '**/{test,tests,Tests,_test,_tests,e2e,testdata,__tests__,__mocks__,__snapshots__,__fixtures__}/**',
  // In these languages, `spec` is a package's name.
  '**/spec/**/!(*.go|*.py|*.rs|*.java|*.kt|*.cs)',
  '**/spec/{fixture,fixtures,support,files}/**',
  '**/*.{test,spec}.*',
  '**/*_{test,spec,unittest}.*',
  '**/*-test.{js,cjs,mjs,ts}',
  '**/test-*.{js,cjs,mjs,ts}',
  '**/test.{js,cjs,mjs,ts}',
  '**/test_*.{py,rb,c,cc,cpp}',
  '**/tests.{py,rs}',
  '**/*{Test,Tests}.{java,kt,scala,groovy,cs,php,swift}',
  '**/*.{snap,ambr,golden,snapshot,bats}',
  ...HARNESS_FILES,
];

/**
 * Refuses a glob that only the repository's files show to be a slip: it matches none of them, and another reading of it
 * matches some that the list misses. Edits to those tests would go unchecked.
 */
export function refuseMisreadTestFiles(globs: readonly string[], directory: string, paths: readonly string[]): void {
  const isTest = pathMatcher(globs);
  const missed = paths.filter((path) => !isTest(path));
  for (const glob of globs.filter((each) => !each.startsWith('!'))) {
    const words = glob.split(/[\s,;]+/).filter((word) => /\w/.test(word));
    // A list may well name tests that are yet to be written, so these readings count only if it matches nothing at all.
    const elsewhere = [`${directory}/${glob}`, `**/${glob}`, glob.replace('.*', '**/*')].map((each) => [each]);
    const readings = [words.length > 1 ? words : [], ...(missed.length === paths.length ? elsewhere : [])];
    const meant = readings.find((reading) => missed.some(pathMatcher(reading)));
    if (meant && !paths.some(pathMatcher([glob])))
      throw new CannotCheck(
        `The policy's test-files has "${glob}", which matches no file, so edits to tests would go unchecked. Did you mean ${JSON.stringify(meant)}?`,
      );
  }
}

export const isDefaultTestFiles = (globs: readonly string[]): boolean => globs.join() === TEST_FILES.join();
