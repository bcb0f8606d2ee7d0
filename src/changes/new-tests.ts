/** The tests that a PR adds to a file, or edits there. */

import { selectionName, testsIn, type WrittenTest } from '../languages/tests.ts';
import { without } from '../results/lists.ts';
import type { TestRef } from '../runners/suite.ts';
import { fingerprint } from '../syntax/tree.ts';
import { type ChangedFile, type Side, treeAt } from './files.ts';

/** How many tests on each side are a test's neighbours. */
const REACH = 2;

export function newTestsIn(file: ChangedFile): WrittenTest[] {
  // A decorator stands outside its test, and may hold a table with a new row.
  const codeOf = ({ node, heading }: WrittenTest): string =>
    [...heading, node].map((each) => fingerprint(each)).join(' ');
  return without(testsAt(file, 'after'), testsAt(file, 'before'), codeOf);
}

/** A file with no other tests is asked for whole. */
export function refsToNewTests(file: ChangedFile): TestRef[] {
  const names = new Set(newTestsIn(file).map(selectionName));
  const isWhole = names.size > 0 && testsAt(file, 'after').every((test) => names.has(selectionName(test)));
  return (isWhole ? [''] : [...names]).map((name) => ({ file: file.path, name }));
}

/** The old tests that stand just before and after those. They are the likeliest to take the ordinary way past new code. */
export function refsToNeighbours(file: ChangedFile): TestRef[] {
  const written = new Set(newTestsIn(file).map(selectionName));
  const all = [...new Set(testsAt(file, 'after').map(selectionName))];
  const isBeside = (index: number): boolean =>
    all.slice(Math.max(0, index - REACH), index + REACH + 1).some((name) => written.has(name));
  const names = all.filter((name, index) => !written.has(name) && isBeside(index));
  // Otherwise the whole file costs little more.
  return names.length < all.length / 2 ? names.map((name) => ({ file: file.path, name })) : [];
}

function testsAt(file: ChangedFile, side: Side): readonly WrittenTest[] {
  const source = treeAt(file, side);
  return source ? testsIn(source) : [];
}
