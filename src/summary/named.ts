import { headlineOf } from '../base/causes.ts';
import type { Finding, Place } from '../findings/finding.ts';
import type { Failure } from '../reports/highlights.ts';

/** A test or a path that a finding names. Of several in a row with one note, the last carries it. */
export interface Named extends Pick<Place, 'lines' | 'runBy'> {
  name: string;
  place?: string | undefined;
  note?: string | undefined;
}

export function placeOf({ file, line }: Pick<Failure, 'file' | 'line'>): string | undefined {
  return file && (line ? `${file}:${line}` : file);
}

/** The first `most` things that a finding names, and how many it names in all. */
export function namedBy(
  { code, tests = [], items = [], notes = {}, places = {} }: Finding,
  failures: readonly Failure[],
  most: number,
): { shown: Named[]; total: number } {
  const each = [...tests, ...items].slice(0, most).map((name, index): Named => {
    const failure = code === 'tests-failed' ? failures.find(({ id }) => id === name) : undefined;
    const at = Object.hasOwn(places, name) ? places[name] : undefined;
    const { lines, runBy } = at ?? {};
    if (lines) return { name, lines, runBy };
    const note = Object.hasOwn(notes, name) ? notes[name] : failure && headlineOf(failure.message);
    // An item says where it is by itself.
    const where = index < tests.length ? (failure ?? at) : undefined;
    return { name, place: where && placeOf(where), note, runBy };
  });
  const shown = each.map((named, index) => {
    if (!named.note || named.note === each[index + 1]?.note) return { ...named, note: undefined };
    const alike = index - each.slice(0, index).findLastIndex(({ note }) => note !== named.note);
    return alike > 1 ? { ...named, note: `each of these ${alike}: ${named.note}` } : named;
  });
  return { shown, total: tests.length + items.length };
}
