/** The tests that a PR adds to a file, or edits there. */

import { selectionName, testsIn, type WrittenTest } from '../languages/tests.ts';
import { without } from '../results/lists.ts';
import type { TestRef } from '../runners/selection.ts';
import { fingerprint } from '../syntax/tree.ts';
import { type ChangedFile, type Side, treeAt } from './files.ts';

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

function testsAt(file: ChangedFile, side: Side): readonly WrittenTest[] {
  const source = treeAt(file, side);
  return source ? testsIn(source) : [];
}
