import { posix } from 'node:path';

/** As cart.test.js, test_cart.py and CartTest.java are after their source. */
export function isNamedAfter(test: string, source: string): boolean {
  return stemOf(test).replace(/^test[_-]?|[_-]?(?:tests?|spec)$/g, '') === stemOf(source);
}

export function stemOf(path: string): string {
  const stem = posix.basename(path).split('.')[0]?.toLowerCase() ?? '';
  return /^(?:index|__init__|mod)$/.test(stem) ? posix.basename(posix.dirname(path)).toLowerCase() : stem;
}
