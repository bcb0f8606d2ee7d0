import { patternFor, startsOf, unitsOf } from './spellings.ts';

export const HIDDEN = '***';
/** A shorter value is no secret: it would turn up by chance. */
export const SHORTEST = 8;
/** Longer than the start of a secret, however it is escaped. */
const MARGIN = 1024;
/** A runner's diff may change colour in the middle of a value. */
const COLOURS = String.raw`(?:(?:\x1b|\\u001[bB]|&?#(?:27|x1[bB]);?)\[[\d;]{0,12}m){0,4}`;
const ELLIPSIS = new RegExp(`\\.\\.\\.|${patternFor('…')}`, 'y');

/** V8 does not optimise a long expression, and is then a hundred times slower. */
const VALUES_PER_SEARCH = 24;

const unitPatterns = new Map<string, RegExp>();

/** Finds values however they are spelt. A quick search finds where one may start, and it is followed from there. */
export class Finder {
  readonly #searches: { values: string[][]; starts: RegExp }[] = [];

  constructor(values: readonly string[]) {
    for (let at = 0; at < values.length; at += VALUES_PER_SEARCH) {
      const some = values.slice(at, at + VALUES_PER_SEARCH).map(unitsOf);
      this.#searches.push({ values: some, starts: new RegExp(startsOf(some), 'g') });
    }
  }

  replace(text: string, standIn = HIDDEN): string {
    return this.replaceSoFar(text, true, () => standIn)[0];
  }

  /** For text in pieces. The end of one may start a secret, so it comes back as `rest`, to go before the next. */
  replaceSoFar(text: string, isLast: boolean, standIn: (found: string) => string): [done: string, rest: string] {
    let sure = isLast ? text.length : Math.max(0, text.length - MARGIN);
    const spans: [start: number, end: number][] = [];
    for (const { start, values } of this.#candidates(text)) {
      if (start >= sure) break;
      const last = spans.at(-1);
      const overlapped = last && start < last[1] ? last : undefined;
      const reaches = values.map((units) => follow(units, text, start));
      const end = Math.max(...reaches.map(({ at, isFound }) => (isFound ? at : 0)));
      if (!isLast && reaches.some(({ at }) => at > sure)) {
        sure = overlapped ? overlapped[0] : start;
        if (overlapped) spans.pop();
        break;
      }
      if (overlapped) overlapped[1] = Math.max(overlapped[1], end);
      else if (end > 0) spans.push([start, end]);
    }
    const parts = spans.map(([start, end], index) => {
      return text.slice(spans[index - 1]?.[1] ?? 0, start) + standIn(text.slice(start, end));
    });
    return [parts.join('') + text.slice(spans.at(-1)?.[1] ?? 0, sure), text.slice(sure)];
  }

  #candidates(text: string): { start: number; values: string[][] }[] {
    const found = [];
    for (const { values, starts } of this.#searches)
      for (let match = starts.exec(text); match; match = starts.exec(text)) {
        found.push({ start: match.index, values });
        // Values may overlap, so the search goes on inside this one.
        starts.lastIndex = match.index + 1;
      }
    return found.sort((a, b) => a.start - b.start);
  }
}

/** How far the text spells a value. One that a runner has cut short with an ellipsis counts as found. */
function follow(units: readonly string[], text: string, start: number): { at: number; isFound: boolean } {
  let at = start;
  for (const [index, unit] of units.entries()) {
    const pattern = unitPatterns.get(unit) ?? new RegExp(COLOURS + patternFor(unit), 'y');
    unitPatterns.set(unit, pattern);
    pattern.lastIndex = ELLIPSIS.lastIndex = at;
    if (!pattern.test(text)) return { at, isFound: index >= SHORTEST && ELLIPSIS.test(text) };
    at = pattern.lastIndex;
  }
  return { at, isFound: true };
}
