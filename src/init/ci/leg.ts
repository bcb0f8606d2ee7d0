/** The gate's own workflow runs one leg of the project's matrix. This picks it, and fills its values in. */
import * as z from 'zod';

export type Leg = Record<string, unknown>;

const legs = z.array(z.record(z.string(), z.unknown())).catch([]);
const EXPRESSION = /\$\{\{((?:(?!\$\{\{).)*?)\}\}/gs;
/** What another workflow does not have, or must not hand to a PR's code. */
const NOT_PORTABLE = /\b(?:matrix|strategy|needs|inputs)[.[]|(?<![\w./'-])secrets\b|\bgithub(?:\.token\b|\[|\s*\))/i;

const isOnLinux = (leg: Leg): boolean => !/windows|macos/i.test(JSON.stringify(leg));
const isStable = (leg: Leg): boolean => !/nightly|beta/i.test(JSON.stringify(leg));
const blank = (some: readonly Leg[]): Leg => Object.fromEntries(some.flatMap(Object.keys).map((name) => [name, '']));

/** Linux, and the newest version that has a number. */
export function chooseLeg(matrix: Record<string, unknown> = {}): Leg {
  const { include, exclude: _, ...axes } = matrix;
  const leg = Object.fromEntries(
    Object.entries(axes).flatMap(([name, values]) => (Array.isArray(values) ? [[name, preferred(values)]] : [])),
  );
  const extras = legs.parse(include);
  const fits = (extra: Leg): boolean => Object.keys(leg).every((name) => !(name in extra) || extra[name] === leg[name]);
  const fitting = extras.filter(fits).filter(isOnLinux);
  // A key that only other legs have is empty in this one.
  return { ...blank(extras), ...(fitting.findLast(isStable) ?? fitting.at(-1)), ...leg };
}

/** That leg, and then those on Linux that differ from it in one way. A matrix may have one for each package. */
export function legsOf(matrix: Record<string, unknown> = {}): Leg[] {
  const { include, exclude: _, ...axes } = matrix;
  const others = Object.entries(axes).flatMap(([name, values]) =>
    Array.isArray(values) ? values.map((value) => chooseLeg({ ...matrix, [name]: [value] })) : [],
  );
  const listed = Object.keys(axes).length === 0 ? legs.parse(include) : [];
  const chosen = chooseLeg(matrix);
  return [chosen, ...[...others, ...listed.map((leg) => ({ ...blank([chosen]), ...leg }))].filter(isOnLinux)];
}

function preferred(values: unknown[]): unknown {
  const newestOf = (form: RegExp): unknown => {
    const versionOf = (value: unknown): string => form.exec(String(value))?.[0] ?? '';
    return values
      .filter(versionOf)
      .sort((a, b) => versionOf(a).localeCompare(versionOf(b), 'en', { numeric: true }))
      .at(-1);
  };
  // A version may come with a label, as in "Node.js 22.x".
  const newest = newestOf(/^v?\d[\d.x]*$/) ?? newestOf(/(?<= )\d[\d.x]*$/);
  return (
    values.find((value) => /ubuntu|^stable$|^sqlite/.test(JSON.stringify(value).replaceAll('"', ''))) ??
    newest ??
    values[0]
  );
}

function valueAt(leg: Leg, path: string): unknown {
  return path.split('.').reduce<unknown>((value, key) => Object(value)[key], leg);
}

/** `value` with the leg filled in. An entry that cannot be carried over is left out, and its key is added to `lost`. */
export function fillIn(value: unknown, leg: Leg, lost = new Set<string>()): unknown {
  if (typeof value === 'string') {
    const text = value.replace(EXPRESSION, (whole, inner: string) => {
      const [, path, otherwise] = /^matrix\.([\w.-]+)(?: *\|\| *'([^']*)')?$/.exec(inner.trim()) ?? [];
      if (path && otherwise !== undefined) return String(valueAt(leg, path) || otherwise);
      return path && path.replace(/\..*/, '') in leg ? String(valueAt(leg, path) ?? '') : whole;
    });
    return [...text.matchAll(EXPRESSION)].some(([, inner = '']) => NOT_PORTABLE.test(inner)) ? undefined : text;
  }
  if (Array.isArray(value)) return value.map((each) => fillIn(each, leg, lost)).filter((each) => each !== undefined);
  return typeof value === 'object' && value !== null ? fillInEntries(value, leg, lost) : value;
}

export function fillInEntries(table: object, leg: Leg, lost: Set<string>): Record<string, unknown> {
  const entries = Object.entries(table).flatMap(([key, each]) => {
    const filled = fillIn(each, leg, lost);
    const isShortened = Array.isArray(each) && Array.isArray(filled) && filled.length < each.length;
    if (isShortened || (filled === undefined && each !== undefined)) lost.add(key);
    const isEmptied = JSON.stringify(filled) === '{}';
    return filled === undefined || isEmptied ? [] : [[key, filled]];
  });
  return Object.fromEntries(entries);
}

/** Whether a step's `if` holds in this leg. Undefined if it does not depend on the leg. */
export function holdsIn(leg: Leg, condition: unknown): boolean | undefined {
  const text = String(condition ?? '').replace(EXPRESSION, '$1');
  if (!/\b(?:matrix\.|runner\.os)/.test(text)) return NOT_PORTABLE.test(text) ? false : undefined;
  const read = (name: string): unknown => (name === 'runner.os' ? 'Linux' : valueAt(leg, name.replace('matrix.', '')));
  const holds = (term: string): boolean => {
    const [, name, operator, literal] = /^([\w.-]+) *([=!])= *(?! )'?([^']*)'?$/.exec(term) ?? [];
    if (name) return (String(read(name) ?? '') === literal) === (operator === '=');
    const [, not, call, inner = '', part = ''] =
      /^(!?) *(?:(startsWith|contains)\()?([\w.-]+)(?:, *'([^']*)'\))?$/.exec(term) ?? [];
    return not !== undefined && (call ? String(read(inner)).includes(part) : Boolean(read(inner))) !== Boolean(not);
  };
  return text.split('||').some((either) => either.split('&&').every((term) => holds(term.trim())));
}
