/** The texts that a PR takes out of its code or puts in, which may be why an old test fails. */

import { type ChangedFile, type Side, treeAt } from '../changes/files.ts';
import { subtract } from '../results/lists.ts';
import { callOf, isThrow, stringsIn } from '../syntax/shapes.ts';
import { descendants, type Node } from '../syntax/tree.ts';
import { memoized } from '../text/memoized.ts';

const PLACEHOLDER = /%[-+#.\d]{0,9}\w|[$#]?\{[^{}]*\}/;

const rootsAt = (sources: readonly ChangedFile[], side: Side): Node[] =>
  sources.flatMap((file) => treeAt(file, side)?.root ?? []);

/** Tells a text that the code had and has no more. */
export function retiredTextMatcher(sources: readonly ChangedFile[]): (text: string | undefined) => boolean {
  const stringsAt = memoized((side: Side) => rootsAt(sources, side).flatMap(stringsIn));
  return (text = '') =>
    text.includes(' ') &&
    stringsAt('before').some((each) => each.includes(text)) &&
    !stringsAt('after').some((each) => each.includes(text));
}

/** Tells a failure that quotes an error which only the PR's code raises. */
export function newErrorMatcher(sources: readonly ChangedFile[]): (failure: string) => boolean {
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
