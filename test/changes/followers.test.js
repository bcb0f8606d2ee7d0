import { expect, test } from 'vitest';
import { testsThatOnlyFollow } from '../../src/changes/followers.ts';
import { parseFiles } from '../../src/changes/read.ts';

const file = (path, before, after) => ({ path, before: Buffer.from(before), after: Buffer.from(after) });
const CODE = 'def total(prices):\n    return sum(prices)\n';
const TEST = 'import cart\n\ndef test_total():\n    assert cart.total([2]) == 2\n';
const renamed = (text) => text.replaceAll('total', 'amount');

test.each([
  ['a rename in the code, titles and all', renamed(TEST), renamed(CODE), true],
  ['a rename in the code, but not in its titles', TEST.replace('.total', '.amount'), renamed(CODE), true],
  ['a moved module', TEST.replace('import cart', 'from shop import cart'), '', true],
  ['another module, while the code stays', TEST.replace('import cart', 'from fakes import cart'), CODE, false],
  ['a rename, and a new expectation', renamed(TEST).replace('== 2', '== 3'), renamed(CODE), false],
  ['a call of another function, while the old one stays', renamed(TEST), CODE + renamed(CODE), false],
])('a test that follows %s', async (_, now, code, follows) => {
  const found = await testsThatOnlyFollow(await parseFiles([file('test_cart.py', TEST, now)]), [
    file('cart.py', CODE, code),
  ]);
  expect(found.has('test_cart.py')).toBe(follows);
});

test('a test that turns to a new file among the tests has not followed the code', async () => {
  const turned = file('test_cart.py', TEST, TEST.replace('import cart', 'from fakes import cart'));
  const fake = { path: 'tests/fakes.py', before: undefined, after: Buffer.from(CODE) };
  expect([...(await testsThatOnlyFollow(await parseFiles([turned, fake]), [file('cart.py', CODE, '')]))]).toEqual([]);
});
