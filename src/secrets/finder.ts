import { patternFor, unitsOf } from './spellings.ts';

export const HIDDEN = '***';
/** A shorter value is no secret: it would turn up by chance. */
export const SHORTEST = 8;
/** More than any spelling of the start of a secret takes. */
const MARGIN = 1024;
/** A runner's diff may change colour in the middle of a value. */
const COLOURS = String.raw`(?:(?:\x1b|\\u001[bB]|&?#(?:27|x1[bB]);?)\[[\d;]{0,12}m){0,4}`;
const ELLIPSIS = new RegExp(`\\.\\.\\.|${patternFor('…')}`, 'y');

const unitPatterns = new Map<string, RegExp>();

/** Finds values however they are spelt. One expression finds their starts, and each is followed from there. */
export class Finder {
  readonly #values: string[][];
  readonly #starts: RegExp;

  constructor(values: readonly string[]) {
    this.#values = values.map(unitsOf);
    const starts = new Set(this.#values.map((units) => units.slice(0, SHORTEST).map(patternFor).join('')));
    this.#starts = new RegExp([...starts].join('|') || '$(?!)', 'g');
  }

  replace(text: string, standIn = HIDDEN): string {
    return this.replaceSoFar(text, true, () => standIn)[0];
  }

  /** Unless the text is the last, its end may be the start of a value, and is given back to go before the next. */
  replaceSoFar(text: string, isLast: boolean, standIn: (found: string) => string): [done: string, rest: string] {
    let sure = isLast ? text.length : Math.max(0, text.length - MARGIN);
    const spans: [start: number, end: number][] = [];
    this.#starts.lastIndex = 0;
    while (this.#values.length > 0) {
      const start = this.#starts.exec(text)?.index ?? sure;
      if (start >= sure) break;
      // Values may overlap, so the search goes on inside this one.
      this.#starts.lastIndex = start + 1;
      const last = spans.at(-1);
      const overlapped = last && start < last[1] ? last : undefined;
      const reaches = this.#values.map((units) => follow(units, text, start));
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
