import { expect, test } from 'vitest';
import { TEST_FILES } from '../../src/policy/test-files.ts';
import { pathMatcher } from '../../src/text/glob.ts';

test.each([
  ['_test/cases.txt', true],
  ['spec/support/login.rb', true],
  ['web/spec/helpers/clock.js', true],
  ['spec/fixtures/order.v2.json', true],
  ['spec/fixtures/input', true],
  ['spec/support/server.py', true],
  ['pkg/spec/vers/vers_test.go', true],
  ['pkg/spec/vers/vers.go', false],
  ['spec/data/input', true],
  ['spec/v1.0/order.go', false],
  ['spec/order.pb.go', false],
  ['shop/spec/order.py', false],
  ['src/spec/mod.rs', false],
  ['src/main/java/shop/spec/Order.java', false],
])('by default, whether %s is a test file is %s', (path, expected) =>
  expect(pathMatcher(TEST_FILES)(path)).toBe(expected),
);
