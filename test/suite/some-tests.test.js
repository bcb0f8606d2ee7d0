import { expect, test } from 'vitest';
import { defaultPolicy } from '../../src/policy/policy.ts';
import { onlyFiles } from '../../src/suite/some-tests.ts';

test('a shard is not asked for only some files, which might fall to another', async () => {
  const job = { policy: defaultPolicy(), shard: { index: 1, total: 2 } };
  expect(await onlyFiles(job, { commit: 'HEAD' }, ['test/cart.test.js'])).toBeUndefined();
});
