/** The test files of a PR that the command leaves out. Their tests are not hollow, and may check the code elsewhere. */

import { posix } from 'node:path';
import { testsIn } from '../languages/tests.ts';
import { type ChangedFile, treeAt } from './files.ts';

/** Test files that some runners name in their ids: how such a file ends, and how such an id starts. */
const NAMED_IN_IDS = [
  { file: /(?<=^|\/)(?:test_\w+|\w+_test)(?=\.py$)/, id: /^(?=[\w.]+::)(?:\w+\.)*(?:test_\w|\w+_test\b)/ },
  { file: /(?<=^|\/)[^/]+\.(?:test|spec)(?=\.[cm]?[jt]sx?$)/, id: /^[^\s:]+\.(?:test|spec)\.[cm]?[jt]sx?::/ },
];

/** `ids` are all the tests of the PR's own run. */
export function filesNotRun(files: readonly ChangedFile[], ids: readonly string[]): Set<string> {
  const tests = ids.length > 0 ? files.filter(({ isTest, after }) => isTest && after) : [];
  const declaring = tests
    .map((file) => ({ path: file.path, names: namesOfTests(file) }))
    .filter(({ names }) => names.length > 0);
  let all: Set<string> | undefined;
  const words = (): Set<string> => {
    all ??= new Set(ids.flatMap((id) => id.split(/[^\p{L}\d_]+/u)));
    return all;
  };
  const unheard = declaring.filter(({ names }) => !names.some((name) => words().has(name)));
  const missing = tests.filter(({ path }) => isMissingFromIds(path, ids));
  const sources = ids.length > 0 ? files.filter((file) => !file.isTest && isModuleNotRun(file, words)) : [];
  return new Set([...missing, ...unheard, ...sources].map(({ path }) => path));
}

/** A Rust module may be built only with some feature. A few of its tests may have namesakes in other modules. */
function isModuleNotRun(file: ChangedFile, words: () => ReadonlySet<string>): boolean {
  const source = file.path.endsWith('.rs') ? treeAt(file, 'after') : undefined;
  const tests = source ? testsIn(source) : [];
  const module = posix.basename(file.path.replace(/(?:\/mod)?\.rs$/, ''));
  const heard = tests.filter(({ title }) => words().has(title));
  return tests.length > 0 && (heard.length === 0 || (2 * heard.length < tests.length && !words().has(module)));
}

/** The run names its test files, and this is not one of them. */
function isMissingFromIds(path: string, ids: readonly string[]): boolean {
  return NAMED_IN_IDS.some(({ file, id }) => {
    const name = file.exec(path)?.[0];
    return name !== undefined && ids.some((each) => id.test(each)) && !ids.some((each) => each.includes(name));
  });
}

/** In a compiled language, an id has the name of the test's function or of its class. */
function namesOfTests(file: ChangedFile): string[] {
  const source = treeAt(file, 'after');
  const tests = source?.language.isCompiled ? testsIn(source) : [];
  return tests.flatMap(({ declaredBy, groups, title }) => (declaredBy === 'function' ? [...groups, title] : []));
}
