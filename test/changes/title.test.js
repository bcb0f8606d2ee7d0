import { expect, test } from 'vitest';
import { saysItFixes, upkeepIn } from '../../src/changes/title.ts';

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
  ['perf(find): skip the scan for plain paths', 'speed'],
  ['Improve long string performance', 'speed'],
  ['Improve lookup speed', 'speed'],
  ['Performance: defer an import', 'speed'],
  ['Faster encoding', 'speed'],
  ['parser: optimize the lookahead', 'speed'],
  ['Add fast INT32 encoding path', 'speed'],
  ['Reduce allocations in Join (#26)', 'speed'],
  ['refactor(cart): one loop for both kinds', 'tidiness'],
  ['♻️ Refactoring the lexer', 'tidiness'],
  ['config: simplify the defaults', 'tidiness'],
  ['Modernize the loops', 'tidiness'],
  ['Code cleanup (#4)', 'tidiness'],
  ['Fix staticcheck linting issues', 'tidiness'],
  ['Add an optimizer', undefined],
  ['Perform the check on start', undefined],
  ['Fix the fast path for empty input', undefined],
  ['feat: add a limit for better performance', undefined],
  ['Cleanup temporary files on exit', undefined],
  ['refactor!: take the rate as a fraction', undefined],
  ['Refactor the cart and add coupons', undefined],
  ['Check the ruff settings too', undefined],
])('the upkeep that "%s" names', (title, upkeep) => expect(upkeepIn(title)).toBe(upkeep));
