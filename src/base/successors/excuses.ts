/** What the code shows of why a test may have been removed. */

import { declaredNames } from '../../changes/api.ts';
import { type ChangedFile, isParsed, type Side, treeAt } from '../../changes/files.ts';
import { type Fn, functionsIn } from '../../languages/functions.ts';
import type { Source } from '../../languages/source.ts';
import { isTestCode } from '../../languages/tests.ts';
import { assertionsIn } from '../../patterns/assertions.ts';
import { alwaysHolds } from '../../patterns/hollow-tests.ts';
import { subtract, without } from '../../results/lists.ts';
import { fingerprint } from '../../syntax/tree.ts';
import { memoized } from '../../text/memoized.ts';
import type { FoundTest, TestCode } from '../test-code/find.ts';
import { isWord, tokensIn } from '../test-code/tokens.ts';

/** Any word that may stand for a check, in a library or in a helper. To take too much for one only keeps a removal an error. */
const MAY_CHECK =
  /assert|expect|should|must|require|verif|check|ensure|validate|compare|match|equal|snapshot|raise|throw|reject|panic|unwrap|fail|fatal|error|warns|^(?:ok|done|Output:)$/i;
const DECLARES = /^(?:def|func|function|fn|const|let|var|void)$/;

const declaredIn = memoized(
  (tokens: string[]) => new Set(tokens.filter((_, index) => DECLARES.test(tokens[index - 1] ?? ''))),
  new WeakMap(),
);

/** Whether a test's code was found, and it has no assertion that could fail, and calls no function of its own file, which might. */
export function assertsNothing(id: string, { find, files }: TestCode): boolean {
  const isEmpty = ({ kind, path, node, tokens: all }: FoundTest): boolean => {
    const placeholders = assertionsIn(node).flatMap((each) => (alwaysHolds(each) ? each.node : []));
    const tokens = subtract(all, tokensIn(placeholders));
    const helpers = declaredIn(files.get(path)?.titles[0]?.tokens ?? []);
    const mayCheck = (token: string, index: number): boolean =>
      isWord(token) && (MAY_CHECK.test(token) || (tokens[index + 1] === '(' && helpers.has(token)));
    // The first `t` is the test's parameter.
    const usesContext = tokens.indexOf('t') < tokens.lastIndexOf('t');
    return kind !== 'string' && kind !== 'file' && !usesContext && !tokens.some(mayCheck);
  };
  return find(id).length > 0 && find(id).every(isEmpty);
}

/** Names a function or a class that a test of the base uses and the PR takes away, and has not just moved or renamed. */
export function removedCodeFinder(
  changed: readonly ChangedFile[],
  { find, files }: TestCode,
): (id: string) => string | undefined {
  const read = changed.filter((file) => !file.isTest && isParsed(file));
  const sourcesAt = (side: Side): Source[] => read.flatMap((file) => treeAt(file, side) ?? []);
  const functionsAt = (side: Side): Fn[] =>
    sourcesAt(side)
      .flatMap(functionsIn)
      .filter((fn) => !isTestCode(fn));
  const fieldsAt = (side: Side, functions: readonly Fn[]): string[] => {
    const functionNames = new Set(functions.map(({ name }) => name));
    return sourcesAt(side)
      .flatMap(declaredNames)
      .filter((name) => !functionNames.has(name));
  };
  const [before, after] = [functionsAt('before'), functionsAt('after')];
  const nameOf = ({ owner, name }: Fn): string => `${owner}.${name}`;
  const gone = without(without(before, after, nameOf), without(after, before, nameOf), ({ body }) => fingerprint(body));
  const owners = new Set(after.map(({ owner }) => owner));
  const names = new Set(gone.flatMap(({ name, owner }) => (owner && !owners.has(owner) ? [name, owner] : [name])));
  // A getter may have become a plain field.
  for (const name of subtract(fieldsAt('after', after), fieldsAt('before', before))) names.delete(name);
  const deleted = new Set(changed.flatMap(({ path, after }) => (after ? [] : path)));
  // The tests of a file that goes as a whole may reach their subject through its set-up.
  const tokensOf = ({ path, tokens }: FoundTest): string[] =>
    (deleted.has(path) && files.get(path)?.titles[0]?.tokens) || tokens;
  // A command's function is called by a string, as `list_all` is by "list-all".
  const asName = (token: string): string => token.replaceAll('"', '').replaceAll('-', '_');
  const firstGone = memoized((tokens: string[]) => tokens.map(asName).find((name) => names.has(name)));
  return (id) => find(id).map(tokensOf).map(firstGone).find(Boolean);
}
