import { expect, test } from 'vitest';
import { judgeRun } from '../../src/breaks/outcome.ts';
import { describeUnreached } from '../../src/breaks/wording.ts';
import { results } from '../support/facts.js';

test.each([
  ['ran it, as one that is expected to fail does', true, 'survived'],
  ['never got there', false, 'not-tried'],
])('a break under a test that is reported as skipped, and %s', (_, hasRun, outcome) =>
  expect(judgeRun({ results: results({ skipped: ['a'] }) }, { discounted: new Set(), hasRun })).toMatchObject({
    outcome,
  }),
);

test.each([
  ['} else if (a) {', 'no test takes this branch'],
  ['let y = if month <= 2 { year - 1 } else { year };', 'no test takes this branch'],
  ['return verify(a)', 'no test gets here'],
])('an unreached block at `%s` is told as "%s"', (text, note) => expect(describeUnreached({ text })).toBe(note));
