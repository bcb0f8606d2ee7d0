/** A test script or a runner's setting that names fewer test files than it did. */
import { posix } from 'node:path';
import { groupBy } from '../results/lists.ts';
import { RUNNERS } from '../runners/all.ts';
import { pathMatcher } from '../text/glob.ts';
import { someOf } from '../text/wording.ts';
import type { Config } from './ci.ts';
import { DESELECTING_FLAG, NOT_TESTS } from './deselection.ts';
import { type CiPattern, quote, type Suspect } from './sighting.ts';

/** The paths that a script or a setting has the runner look in. */
interface Choice {
  file: string;
  line: number;
  key: string;
  name: string;
  /** It holds for every run, so all tests ran where it was not set. */
  isSetting: boolean;
  paths: string[];
}

/** Helpers and fixtures are no loss. */
const HOLDS_TESTS =
  /(?:^|\/)test_[^/]*\.py$|_(?:test|spec)\.\w+$|\.(?:test|spec)\.\w+$|(?:^|\/)test\/[^/]+\.[cm]?[jt]s$/;
/** These take a part of a file's name. */
const FILTERS = /\b(?:jest|vitest)\b/;
const FOR_SCRIPTS = /package\.json$|\.config\.|\.mocharc/;
const endingOf = (path: string): string => posix.extname(path).replace(/^\.[cm]?[jt]sx?$/, '.js');

/** `testFiles` are all that the PR's commit has, changed or not. */
export function narrowings(
  before: readonly Config[],
  after: readonly Config[],
  testFiles: readonly string[],
): Suspect<CiPattern>[] {
  const tests = testFiles.filter((path) => HOLDS_TESTS.test(path) && !NOT_TESTS.test(path));
  const [olds, news] = [before.flatMap(choicesIn), after.flatMap(choicesIn)];
  // A setting may move to another file.
  const oldOf = (now: Choice): Choice[] =>
    olds.filter((old) => (now.isSetting ? old.key === now.key : old.file === now.file && old.key === now.key));
  const changed = news
    .filter((now) => !oldOf(now).some(({ paths }) => paths.join() === now.paths.join()))
    .map((now) => ({ now, taken: takenBy(now, tests) }));
  // One script may be split into several.
  const stillRun = new Set(changed.flatMap(({ taken }) => taken));
  return changed.flatMap(({ now, taken }) => {
    const old = oldOf(now);
    const ran =
      old.length === 0 && now.isSetting
        ? takenBy({ ...now, paths: [] }, tests)
        : old.flatMap((each) => takenBy(each, tests));
    const languages = new Set(taken.map(endingOf));
    const hidden = [...new Set(ran)].filter((path) => !stillRun.has(path) && languages.has(endingOf(path)));
    const seen = `${quote(now.name)} now leaves out ${someOf(hidden, 3)}`;
    return hidden.length > 0 ? { pattern: 'tests-deselected', file: now.file, line: now.line, seen } : [];
  });
}

function choicesIn({ path: file, settings, commands }: Config): Choice[] {
  const selecting = settings.filter(({ key }) =>
    RUNNERS.some(({ selectingKeys }) => selectingKeys?.test(`${posix.basename(file)}/${key}`)),
  );
  const ofSettings = [...groupBy(selecting, ({ name }) => name)].map(([name, list]) => {
    return { file, line: list[0]?.line ?? 1, key: name, name, isSetting: true, paths: list.map(({ value }) => value) };
  });
  // A step's place in its job shifts, so a job's commands are taken together.
  const scripts = groupBy(commands, ({ setting }) => setting.key.replace(/(?:^|\/)\d+\/.*/, ''));
  const ofCommands = [...scripts].map(([key, list]) => {
    const paths = list.flatMap(({ words }) => argumentsOf(words));
    return {
      file,
      line: list[0]?.line ?? 1,
      key,
      name: list[0]?.words.join(' ') ?? '',
      isSetting: RUNNERS.some(({ flagsKey }) => flagsKey === list[0]?.setting.name),
      paths,
    };
  });
  return [...ofSettings, ...ofCommands];
}

/** What follows the word that starts the tests, as in `go test` or `npx vitest`, without what a flag leaves out. */
function argumentsOf(words: readonly string[]): string[] {
  const start = words.findIndex((word) => /^(?:--)?\w{0,4}test$|(?:jest|mocha|rspec)$/.test(word));
  return words.filter((_, at) => at > Math.max(start, 0) && !DESELECTING_FLAG.test(words[at - 1] ?? ''));
}

/** A word that matches no test file is no path. With no path, a runner takes all that it finds. */
function takenBy({ file, paths, name }: Choice, tests: readonly string[]): string[] {
  const folder = /^\.|\.sh$/.test(file) ? '' : file.slice(0, file.lastIndexOf('/') + 1);
  const own = tests.filter((path) => path.startsWith(folder) && (!FOR_SCRIPTS.test(file) || endingOf(path) === '.js'));
  const globs = paths
    .map((path) => path.replace(/^(?:\.|<rootDir>)\/|::.*|\/?\.\.\.$|\/$/g, ''))
    .filter((path) => /^[\w*]/.test(path))
    .flatMap((path) => [path, `${path}/**`, ...(name === 'python_files' || FILTERS.test(name) ? [`**/${path}*`] : [])]);
  const isNamed = pathMatcher(globs);
  const named = own.filter((path) => isNamed(path.slice(folder.length)));
  return named.length > 0 && !paths.includes('./...') ? named : own;
}
