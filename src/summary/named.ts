import type { Finding, ShownLine } from '../findings/finding.ts';
import type { Failure } from '../reports/highlights.ts';

/** A test or a path that a finding names. Of several in a row with one note, the last carries it. */
export interface Named {
  name: string;
  place?: string | undefined;
  note?: string | undefined;
  /** Lines of code, each with its own note, to show in place of `note`. */
  lines?: string[] | undefined;
}

export function placeOf({ file, line }: Failure): string | undefined {
  return file && (line ? `${file}:${line}` : file);
}

/** The first `most` things that a finding names, and how many it names in all. */
export function namedBy(
  { code, tests = [], items = [], notes = {}, places = {} }: Finding,
  failures: readonly Failure[],
  most: number,
): { shown: Named[]; total: number } {
  const each = [...tests, ...items].slice(0, most).map((name): Named => {
    const failure = code === 'tests-failed' ? failures.find(({ id }) => id === name) : undefined;
    const lines = Object.hasOwn(places, name) ? places[name]?.lines : undefined;
    if (lines) return { name, lines: showLines(lines) };
    const note = Object.hasOwn(notes, name) ? notes[name] : failure?.message.split('\n', 1)[0];
    return { name, place: failure && placeOf(failure), note };
  });
  const shown = each.map((named, index) => {
    if (!named.note || named.note === each[index + 1]?.note) return { ...named, note: undefined };
    const alike = index - each.slice(0, index).findLastIndex(({ note }) => note !== named.note);
    return alike > 1 ? { ...named, note: `each of these ${alike}: ${named.note}` } : named;
  });
  return { shown, total: tests.length + items.length };
}

const MOST_LINES = 5;

function showLines(lines: readonly ShownLine[]): string[] {
  const shown = lines.slice(0, MOST_LINES).flatMap(({ line, text, note }) => {
    const start = `${line} + `;
    return [start + text, `${' '.repeat(start.length)}^ ${note}`];
  });
  return lines.length > MOST_LINES ? [...shown, `… and ${lines.length - MOST_LINES} more`] : shown;
}
