import { expect, test } from 'vitest';
import { holdingBack } from '../../src/os/stream.ts';

test('output that is held back keeps its end, and a last piece of any size', () => {
  const { output, last } = holdingBack(6);
  for (const piece of ['one', 'two', 'six']) output.write(piece);
  expect(last().toString()).toBe('twosix');
  output.write('much too long');
  expect(last().toString()).toBe('much too long');
});
