/** Counts, sizes and ids as messages show them. */

export function number(value: number): string {
  return String(value).replace(/\B(?=(\d{3}){1,7}$)/g, ',');
}

export function plural(count: number, one: string, many = `${one}s`): string {
  return `${number(count)} ${count === 1 ? one : many}`;
}

export function byteSize(bytes: number): string {
  if (bytes < 10_240) return plural(bytes, 'byte');
  const [value, unit] = bytes < 2 ** 20 ? [bytes / 1024, 'KiB'] : [bytes / 2 ** 20, 'MiB'];
  return `${Number(value.toFixed(1))} ${unit}`;
}

export function shortId(id: string): string {
  return id.slice(0, 7);
}

/** Two commit ids, shortened only if they can then still be told apart. */
export function distinctIds(a: string, b: string): [string, string] {
  return shortId(a) === shortId(b) ? [a, b] : [shortId(a), shortId(b)];
}

export function clip(text: string, length: number): string {
  return text.length <= length ? text : `${text.slice(0, length - 1).replace(/[\ud800-\udbff]$/, '')}…`;
}

/** The first few names, and how many more there are. */
export function someOf(names: readonly string[], most = 5): string {
  const shown = names.slice(0, most).join(', ');
  return names.length > most ? `${shown} and ${number(names.length - most)} more` : shown;
}

/** What is left of a text when case, spaces and marks do not count. */
export function lettersOf(text: string): string {
  return text.toLowerCase().replace(/[^\p{L}\d]/gu, '');
}
