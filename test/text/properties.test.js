import fc from 'fast-check';
import picomatch from 'picomatch';
import { expect } from 'vitest';
import { idMatcher, pathMatcher } from '../../src/text/glob.ts';
import { from, holds } from '../support/properties.js';

holds(
  'an id pattern agrees with the regular expression that it stands for',
  from('a', 'b', '*', '.'),
  from('a', 'b', '.'),
  (pattern, id) => {
    expect(idMatcher([pattern])(id)).toBe(
      new RegExp(`^${pattern.replaceAll('.', '\\.').replaceAll('*', '.*')}$`).test(id),
    );
  },
);

const joined = (...units) =>
  fc.array(fc.constantFrom(...units), { minLength: 1, maxLength: 4 }).map((names) => names.join('/'));

holds(
  'a path glob agrees with picomatch',
  joined('a', 'b', '*', '**', 'a*', '*.b', '{a,b}'),
  joined('a', 'b', 'ab', 'a.b', '.b'),
  (glob, name) => {
    const folders = name.split('/').map((_, index, names) => names.slice(0, index + 1).join('/'));
    // A folder stands for its contents, so a closing `**` adds nothing.
    expect(pathMatcher([glob])(name)).toBe(
      folders.some((each) => picomatch(glob.replace(/(\/\*\*)+$/, ''), { dot: true })(each)),
    );
  },
);
