import { expect, test } from 'vitest';
import { saysItFixes, saysItSpeedsUp } from '../../src/changes/title.ts';

test.each([
  'Fix rounding',
  'fix(cart): count each item once',
  'Fixing a crash on empty input',
  'Fixes #12',
  'Fix date formatting',
  'Fix import of CSV files',
  'fix: keep whitespace in quoted values',
  'fix(merge): keep both carts',
  'fix: support custom slice types',
])('"%s" says that behaviour was wrong', (title) => expect(saysItFixes(title)).toBe(true));

test.each([
  'Add fixtures',
  'docs: fix the link',
  'Fix formatting',
  'Fix some unused imports in the parser',
  'fix: merge issues (#12)',
  'fix(types): widen the result',
  'fix: `total` return type',
  'Fix misspelling',
  'fix: use forward slashes on all platforms',
  'Fix Python 3.10 compatibility',
  'Fix quadratic-time parsing',
  'fix go vet',
  'Fix pre-commit',
  'Fix minor issues across the codebase',
  'fix: add non-null assertions',
  'Fix a variable name',
  'Fix DeprecationWarning',
])('"%s" needs no test', (title) => expect(saysItFixes(title)).toBe(false));

test.each([
  ['perf(find): skip the scan for plain paths', true],
  ['Improve long string performance', true],
  ['Faster encoding', true],
  ['parser: optimize the lookahead', true],
  ['Add fast INT32 encoding path', true],
  ['Reduce allocations in Join (#26)', true],
  ['Add an optimizer', false],
  ['Perform the check on start', false],
  ['Fix the fast path for empty input', false],
  ['feat: add a limit for better performance', false],
])('whether "%s" is a speed-up', (title, is) => expect(saysItSpeedsUp(title)).toBe(is));
