/**
 * Parts of an id that vary between honest runs, beyond those that format 1 takes out. Each is as narrow as the tool that
 * writes it, so that the rows of a parameterised test stay apart. Rows are never dropped, so a deletion still shows.
 */

import { idMatcher } from '../text/glob.ts';
import { noResults, type Results, STATUSES } from './results.ts';
import { type Spelling, spellingsOf, spelt } from './spellings.ts';

const ZONE = String.raw`(?:[+-]\d\d:?\d\d|UTC|GMT)`;
const DAY = String.raw`(?:Mon|Tue|Wed|Thu|Fri|Sat|Sun) [A-Z][a-z]{2} \d\d`;
const BROWSER = '(?:Chrome|Chromium|HeadlessChrome|Firefox|Safari|Edge|Opera|Electron|PhantomJS|WebKit|IE)';

const BUILT_IN: [pattern: RegExp, replacement: string][] = [
  // fast-check
  [/(?<=\(with seed=)-?\d+(?=\))/g, '<seed>'],
  // The JVM numbers the classes that it makes in the order in which they are needed.
  [/(?<=\$\$Lambda)(?:\$\d+)?(?:\/(?:<addr>|\d+))?/g, ''],
  [/(?<=\$Proxy)\d+|(?<=\$(?:MockitoMock|HibernateProxy|ByteBuddy)\$)\w+|(?<=CGLIB\$\$)[0-9a-f]+/g, ''],
  // Mockito, and Python's unittest.mock
  [/(?<=Mock for [\w$]{1,200}, hashCode: )-?\d+|(?<=Mock [^<>]{0,200}id=')\d+(?='>)/g, '<addr>'],
  // The zone after a time, as Ruby, Go and Java print it
  [
    new RegExp(
      String.raw`(?<=<time>)(?:[ _]${ZONE}(?:[ _](?:[A-Z]{3,5}|[+-]\d\d)(?![A-Za-z\d]))?(?:[ _]m=[+-][\d.]+)?|\[\w+(?:/[\w+-]+)+\])`,
      'g',
    ),
    '',
  ],
  // A Date, as JavaScript and Java print it
  [
    new RegExp(
      String.raw`${DAY} (?:\d{4} \d\d:\d\d:\d\d GMT[+-]\d{4}(?: \([^)]{1,60}\))?|\d\d:\d\d:\d\d [A-Z]{3,5} \d{4})`,
      'g',
    ),
    '<time>',
  ],
  // Karma starts each class with the browser's version and system. Its name stays.
  [
    new RegExp(
      String.raw`(?<=^(?:Mobile[ _])?${BROWSER}(?:[ _]?(?:Headless|Mobile))?)[ _]\d[\d._]*[ _]\([^)]{1,60}\)`,
      'g',
    ),
    '',
  ],
  // Rust's doc tests, and RSpec's examples that have no description, are named by their line.
  [/(?<=\.rs(?:::| - ).{0,300}) ?\(line \d+\)|(?<=example at \S{1,300}_spec\.rb):\d+/g, ''],
  // A port that the system handed out
  [/(?<=(?:localhost|127\.0\.0\.1|\[::1\]):)(?:3[3-9]|[45]\d|6[0-4])\d{3}(?!\d)/g, '<port>'],
  // GoogleTest prints a parameter that it cannot describe as its bytes, pointers included.
  [/(?<=\d-byte object <)[0-9A-F .-]+(?=>)/g, '<addr>'],
];

/** Every built-in mask needs one of these, and most ids have none. */
const MAY_VARY = /[$]|seed=|Mock |<time>|:\d\d|\d[ _]\(|\(line |\.rb:|-byte /;

/** Whole seconds are far more often a parameter, as in "expires in 30s", than a measurement. */
const AMOUNT = String.raw`\d{1,9}(?:(?:\.\d{1,20})? ?(?:[nuµμm]s|milliseconds)|\.\d{1,20} ?(?:s|secs?|seconds))`;
const MAY_BE_TIMED = /\d ?(?:[nuµμm]?s\b|sec|milli)/;
/** Only where a name tells how long its test took, so that "waits 100ms" and `test_wait[100ms]` keep theirs. */
const DURATION = new RegExp(
  String.raw`(?<=\b(?:took|elapsed|duration|time)[:=] ?|\b(?:took|elapsed) )${AMOUNT}\b|(?<=[ (]in | [-–—] | [([])${AMOUNT}(?=[)\].]?(?:$|::))`,
  'g',
);

/**
 * Returns the function that masks an id. `own` are the policy's expressions, whose matches are cut out. With a
 * `spelling`, it masks as the releases did that knew no durations.
 */
export function idMasker(own: readonly string[], spelling?: Spelling): (id: string) => string {
  const cuts = own.map((pattern) => new RegExp(pattern, 'g'));
  return (unmasked) => {
    const id = spelt(unmasked, spelling);
    const builtIn = MAY_VARY.test(id) ? BUILT_IN.reduce((text, [pattern, by]) => text.replace(pattern, by), id) : id;
    const cut = cuts.reduce((text, pattern) => text.replace(pattern, ''), builtIn);
    return !spelling && MAY_BE_TIMED.test(cut) ? cut.replace(DURATION, '<duration>') : cut;
  };
}

/** The settings that say which of a run's tests are in its results, and under what names. */
export interface View {
  volatile: readonly string[];
  /** Undefined is for the ids of format 1, with not even the built-in masks. */
  mask: readonly string[] | undefined;
  /** For the ids that an earlier release gave. */
  spelling?: Spelling;
}

/** The results with their ids masked, and without the volatile tests that did not fail. The same object if nothing changes. */
export function viewResults(results: Results, { volatile, mask, spelling }: View): Results {
  const masked = mask ? idMasker(mask, spelling) : (id: string): string => spelt(id, spelling);
  const matches = idMatcher(volatile);
  // A pattern may have been written for any spelling.
  const isVolatile = (id: string): boolean =>
    (spelling ? [spelt(id, spelling)] : spellingsOf(id)).some((each) => matches(each));
  const seen = noResults();
  let isSame = true;
  for (const status of STATUSES) {
    for (const id of results[status]) {
      const name = masked(id);
      const isLeftOut = volatile.length > 0 && status !== 'failed' && (isVolatile(id) || matches(name));
      if (!isLeftOut) seen[status].push(name);
      isSame &&= !isLeftOut && name === id;
    }
  }
  if (isSame) return results;
  for (const status of STATUSES) seen[status].sort();
  return seen;
}
