/** An assertion may go with a test that it does not stand in directly: in a subtest, or in a helper. */

import { functionsIn } from '../languages/functions.ts';
import type { Source } from '../languages/source.ts';
import { testsIn } from '../languages/tests.ts';
import { namesIn } from '../syntax/shapes.ts';
import { ancestors } from '../syntax/tree.ts';
import { memoized } from '../text/memoized.ts';
import type { Assertion } from './assertions.ts';
import type { Case } from './cases.ts';

const titlesIn = memoized((source: Source) => new Set(testsIn(source).map(({ title }) => title)), new WeakMap());

/** Gives the title of such a test, if `now` has it no more. Of a helper, every test that called it must be gone. */
export function goneOwnerFinder(
  { source, title, body }: Case,
  now: Source,
): (assertion: Assertion) => string | undefined {
  const tests = testsIn(source);
  const isGone = (name: string): boolean => !titlesIn(now).has(name);
  const goneCallerOf = memoized((name: string) => {
    const callers = tests.flatMap((test) => (namesIn(test.body).includes(name) ? test.title : []));
    return callers.every(isGone) ? callers[0] : undefined;
  });
  return memoized(({ node }: Assertion) => {
    const around = new Set(ancestors(node));
    const own = tests.findLast((test) => around.has(test.node));
    if (own) return own.body !== body && isGone(own.title) && !isGone(title) ? own.title : undefined;
    const helper = functionsIn(source).find((fn) => around.has(fn.node));
    return helper && goneCallerOf(helper.name);
  });
}
