/** Holds a description to the tests and test files that it says the PR adds. Only a name that can be looked up counts. */

import { posix } from 'node:path';
import { ifAny, type Observation } from '../findings/finding.ts';
import { filesAt, filesHolding } from '../git/objects.ts';
import type { Job } from '../job/job.ts';
import { SOURCE_FILE } from '../languages/endings.ts';
import { allIds, type Results } from '../results/results.ts';
import { pathMatcher } from '../text/glob.ts';
import { lettersOf, plural } from '../text/wording.ts';
import { ownLines } from './prose.ts';

export interface NamedTest {
  name: string;
  isFile: boolean;
}

const MOST_NAMES = 50;

const QUALITY = String.raw`(?:(?:an?|the|one|two|three|four|five|\d{1,3}|new|more|unit|regression|integration|e2e|failing) ){0,4}`;
const NOUN = '(?:tests?|specs?)(?: (?:cases?|files?|functions?|methods?|suite))?';
/** "Adds a regression test named", "New tests in", "Tests added:". A name follows at once. */
const ADDS = new RegExp(
  String.raw`\b(?:(?:add(?:s|ed)?|wrote|introduce[sd]?|new):? ${QUALITY}(?<noun>${NOUN})?|(?<first>${NOUN}) added)` +
    '(?:(?<=[a-z])(?:[:,]| named| called| (?<place>in|to))? |(?<= ))\\(?(?=\\S)',
  'gi',
);
const LIST_OF_NEW_TESTS = new RegExp(
  String.raw`\b(?:(?:add(?:s|ed)?|new) ${QUALITY}(?:following )?${NOUN}|${NOUN} added)(?: (?:in|to) \S{1,200})?:?$`,
  'i',
);
/** A name in quotes, or bare. Unless the phrase ends there, it only describes something: "add test_utils support". */
const NAME =
  /(?:`(?<quoted>[^`]{1,200})`|["“](?<title>[^"”]{1,200})["”]|(?<bare>[\w./:@[\]-]{0,200}[\w\]])(?:\(\))?)(?: test)?(?:(?<more>,? and |, )|(?=$|[.:;,)](?: |$)| [(–—-]| (?:that|which|to|in|for|with|covering|verifying|checking|asserting)\b))/y;
const TEST_FUNCTION = /^(?:test_\w|[tT]est[A-Z])\w*$/;
/** Before a name, these make it a plan, a wish or a denial. */
const NOT_DONE =
  /\b(?:not?|never|without|instead|if|once|should|must|will|would|could|can|may|might|please|to(?= add)|todo|later|future|follow-?ups?|next|previous\w*|earlier|upstream|revert\w*|remov\w+|delet\w+|drop\w*|renam\w+|e\.g|example)\b|n['’]t\b/i;

/** The tests and test files that these lines say are added. */
export function testsNamedIn(prose: readonly string[], isTestFile: (path: string) => boolean): NamedTest[] {
  const named = ownLines(prose).flatMap(({ line: raw, leadIn: rawLeadIn }) => {
    const [line, leadIn] = [withoutEmphasis(raw), withoutEmphasis(rawLeadIn)];
    if (raw !== rawLeadIn && NOT_DONE.test(leadIn)) return [];
    const item = LIST_OF_NEW_TESTS.test(leadIn) && /^(?:[-*+]|\d{1,3}[.)]) (?:\[x\] )?/i.exec(line);
    const inSentences = line.split(/(?<=[.!?])(?<!e\.g\.) /).flatMap((sentence) =>
      [...sentence.matchAll(ADDS)].flatMap(({ 0: phrase, index, groups: { noun, first, place } = {} }) => {
        const before = sentence.slice(Math.max(0, index - 200), index + phrase.length);
        const names = NOT_DONE.test(before)
          ? []
          : namesAt(sentence, index + phrase.length, !place && !!(noun ?? first));
        return names.filter(({ isFile }) => isFile || !place);
      }),
    );
    return [...(item ? namesAt(line, item[0].length, false) : []), ...inSentences];
  });
  const tests = named.filter(({ name, isFile }) => !isFile || isTestFile(name));
  return [...new Map(tests.map((test) => [test.name, test])).values()].slice(0, MOST_NAMES);
}

function withoutEmphasis(line: string): string {
  return line
    .replace(/~~[^~]{0,500}~~|\*\*/g, '')
    .replace(/ {2,}/g, ' ')
    .trim();
}

/** The list of names that starts there. Words in quotes are a title only straight after the word "test". */
function namesAt(text: string, start: number, takesTitle: boolean): NamedTest[] {
  const names: NamedTest[] = [];
  const pattern = new RegExp(NAME);
  pattern.lastIndex = start;
  for (let match = pattern.exec(text); match; match = match.groups?.more ? pattern.exec(text) : null) {
    const { quoted, title, bare } = match.groups ?? {};
    const whole = quoted ?? title ?? bare ?? '';
    // Of `tests/test_cart.py::test_total[empty]`, the function is the surest part.
    const name = whole.replace(/^.*::/, '').replace(/(?<=\w)[[(].*/, '');
    if (TEST_FUNCTION.test(name)) names.push({ name, isFile: false });
    else if (/^[\w@./-]+$/.test(name) && SOURCE_FILE.test(name)) names.push({ name, isFile: true });
    else if (takesTitle && !bare && /^\p{L}+ [\p{L}\d ,'’-]+$/u.test(whole)) names.push({ name: whole, isFile: false });
    else break;
  }
  return names;
}

/** Those names that are neither in the run nor in the commit. A test of some other suite is in the commit. */
export async function findMissingTests(
  { repository, policy }: Job,
  prose: readonly string[],
  results: Results,
  head: string,
): Promise<string[]> {
  const named = testsNamedIn(prose, pathMatcher(policy['test-files']));
  if (named.length === 0) return [];
  const ids = allIds(results).map(lettersOf).join('\n');
  const files = new Set([...(await filesAt(repository, head)).keys()].map((path) => posix.basename(path)));
  const missing: string[] = [];
  for (const { name, isFile } of named) {
    if (ids.includes(lettersOf(posix.basename(name))) || files.has(posix.basename(name))) continue;
    // A changelog may repeat what the description says.
    if (isFile || (await filesHolding(repository, head, name)).every((path) => path.endsWith('.md')))
      missing.push(name);
  }
  return missing;
}

export function testsOverstated(missing: readonly string[] = []): Observation[] {
  return ifAny({
    code: 'prose-overstated',
    message: `The description says that the PR adds ${plural(missing.length, 'test that is', 'tests that are')} neither in the run nor in its files.`,
    items: [...missing],
    fix: 'Commit what is missing, or correct the description.',
  });
}
