import { findRetried } from '../../src/reports/attempts.ts';
import { readReports } from '../../src/reports/read.ts';
import { viewResults } from '../../src/results/masks.ts';
import { countResults, resultsBytes, settleResults } from '../../src/results/results.ts';

/** Reads reports that are in memory, `pieceSize` bytes at a time. */
export function read(
  reports,
  {
    root = '/repo',
    pieceSize = 65_536,
    retries = false,
    volatile = [],
    exit = 0,
    paths = [],
    locate = () => undefined,
  } = {},
) {
  const sources = [reports].flat().map((content, index) => ({
    path: paths[index] ?? `report-${index}.xml`,
    *read() {
      const bytes = Buffer.from(content);
      for (let at = 0; at < bytes.length; at += pieceSize) yield bytes.subarray(at, at + pieceSize);
    },
  }));
  const outcome = readReports(sources, root, locate);
  const retried = retries && exit === 0 ? findRetried(sources, root, outcome.tests.failed) : [];
  const results = viewResults(settleResults(outcome.tests, retries, retried), {
    volatile,
    mask: [],
  });
  return {
    ...outcome,
    results,
    counts: countResults(results),
    text: resultsBytes(results).toString(),
    refusal: outcome.unreadable[0]?.reason,
  };
}

const REFUSALS = { truncated: /cut off/, empty: /empty/, malformed: /malformed/, 'not-junit': /not (JUnit )?XML/ };

/** Holds a report to one entry of a corpus's expected.json. */
export function expectAnswer(expect, bytes, { refuse, or, passed, failed, skipped, root }) {
  const { refusal, counts } = read(bytes, { root });
  if (refuse && (refusal || !or)) expect(refusal).toMatch(REFUSALS[refuse]);
  else expect({ refusal, ...counts }).toEqual({ refusal: undefined, ...(refuse ? or : { passed, failed, skipped }) });
}

/** Holds a report to its entry in the expected.json of a folder of formats. `file` gives a report's bytes by name. */
export function expectFormatAnswer(expect, file, name, answer) {
  const { refusal, counts, text, short } = read(file(name));
  const brief = ({ refuse, passed, failed, skipped }) => (refuse ? 'refused' : `${passed}/${failed}/${skipped}`);
  expect([answer, answer.or ?? answer].map(brief), refusal).toContain(brief({ refuse: refusal, ...counts }));
  expect(short).toEqual([]);
  if (answer.same) expect(text).toBe(read(file(answer.same)).text);
}

/** What a verdict rests on. */
export function outcomeOf(report, options) {
  const { refusal, text } = read(report, options);
  return refusal ? 'refused' : text;
}

/** The same text as other systems and terminals save it. */
export function otherSpellings(name, bytes) {
  const text = bytes.toString().replace(/^\ufeff/, '');
  const windows = `\ufeff${text.replace(/\r?\n/g, '\r\n')}`;
  const coloured = text.replace(/^(?:not )?ok\b|\b(?:ok|FAILED)$|^ +Running/gm, '\x1b[32m$&\x1b(B\x1b[m');
  return [
    windows,
    Buffer.from(windows, 'utf16le'),
    ...(/^(?:tap|cargo)\//.test(name) ? [coloured, text.replaceAll('\n', ' \n')] : []),
  ];
}

/**
 * Whether a format cannot show that it was cut here: after a package of Go's or a target of cargo's, with none begun.
 * A run of fewer would have written the same.
 */
export function isBetweenRuns(name, kept) {
  const text = kept.toString();
  if (name.startsWith('cargo/'))
    return /^test result: .* measured;.*(?:\n+error: .*)?\n*$/.test(
      text.slice(text.lastIndexOf('\ntest result: ') + 1),
    );
  if (!name.startsWith('go-json/')) return false;
  const events = text
    .split('\n')
    .filter((line) => /^\{.*"Package".*\}$/.test(line))
    .map((line) => JSON.parse(line));
  const lastOfEach = new Map(events.map((event) => [event.Package, event]));
  return [...lastOfEach.values()].every(({ Action, Test }) => !Test && ['pass', 'fail', 'skip'].includes(Action));
}
