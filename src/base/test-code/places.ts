import type { Place } from '../../findings/finding.ts';
import { splitId } from '../id-parts.ts';
import type { Succession } from '../suite-change.ts';
import type { TestCode } from './find.ts';

/** Where the PR has these tests, by their old ids and titles. A test in a file that has not changed has no place in the diff. */
export function placesOf(tests: readonly Succession[], { find }: TestCode): Record<string, Place> {
  const entries = tests.flatMap(({ from, to }) => {
    const [written] = find(to);
    return written ? [[from, { file: written.path, line: written.node.line, name: `"${splitId(from).title}"` }]] : [];
  });
  return Object.fromEntries(entries);
}
