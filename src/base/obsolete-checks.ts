/** A check cannot be put back if the PR takes away what it rested on. To give up such a check weakens nothing. */

import { type ChangedFile, type Side, treeAt } from '../changes/files.ts';
import { wordChanges } from '../changes/followers.ts';
import { SOURCE_FILE } from '../languages/endings.ts';
import { subtract } from '../results/lists.ts';
import { callOf, fieldsIn, isThrow, stringOf, stringsIn } from '../syntax/shapes.ts';
import { descendants, type Node } from '../syntax/tree.ts';
import { memoized } from '../text/memoized.ts';
import type { TestEdit } from './test-code/edits.ts';

const PLACEHOLDER = /%[-+#.\d]{0,9}\w|[$#]?\{[^{}]*\}/;
const HAS_OTHER_TYPE =
  / is not (?:a function|iterable|subscriptable)| object has no attribute |Cannot read properties of undefined/;

/** `failure` is what the test's old version says on the PR's code. */
export function obsoleteCheckMatcher(
  files: readonly ChangedFile[],
): (check: Node, edit: TestEdit, failure: string) => boolean {
  const sources = files.filter(({ isTest, path }) => !isTest && SOURCE_FILE.test(path));
  const [retired, isRetiredText] = [wordChanges(sources).gone, retiredTextMatcher(sources)];
  const quotesNewError = newErrorMatcher(sources);
  return (check, { keepsForm = false, keepsValues = false, dropped }, failure) =>
    fieldsIn(check).some((name) => retired.has(name)) ||
    // A check of what is left of a message passes on the old code too.
    (keepsForm && descendants(check).map(stringOf).some(isRetiredText)) ||
    // An input that the code now refuses has to give way to one that both versions take.
    (keepsForm && quotesNewError(failure)) ||
    failure.includes('got an unexpected keyword argument') ||
    // The same values are read from another kind of container.
    (keepsValues && !dropped && HAS_OTHER_TYPE.test(failure));
}

const rootsAt = (sources: readonly ChangedFile[], side: Side): Node[] =>
  sources.flatMap((file) => treeAt(file, side)?.root ?? []);

/** Tells a text that the code had and has no more. */
function retiredTextMatcher(sources: readonly ChangedFile[]): (text: string | undefined) => boolean {
  const stringsAt = memoized((side: Side) => rootsAt(sources, side).flatMap(stringsIn));
  return (text = '') =>
    text.includes(' ') &&
    stringsAt('before').some((each) => each.includes(text)) &&
    !stringsAt('after').some((each) => each.includes(text));
}

/** Tells a failure that quotes an error which only the PR's code raises. */
function newErrorMatcher(sources: readonly ChangedFile[]): (failure: string) => boolean {
  const raises = (node: Node): boolean =>
    isThrow(node) || /^(?:errors\.New|fmt\.Errorf)$/.test(callOf(node)?.callee ?? '');
  const phrasesAt = memoized((side: Side) =>
    rootsAt(sources, side)
      .flatMap((root) => descendants(root).filter(raises).flatMap(stringsIn))
      .flatMap((text) => text.split(PLACEHOLDER))
      .filter((phrase) => phrase.trim().includes(' ')),
  );
  return (failure) => subtract(phrasesAt('after'), phrasesAt('before')).some((phrase) => failure.includes(phrase));
}
