/** The ways in which a report or a log may write a character: as it is, or escaped for XML, JSON or a URL, even twice. */

const ENTITIES: Record<string, string> = { '<': 'lt', '>': 'gt', '&': 'amp', '"': 'quot', "'": 'apos' };

/** Characters, with a run of blanks or of backslashes as one: indenting and escaping change the length of those. */
export function unitsOf(value: string): string[] {
  return value.match(/[ \t\r\n]+|\\+|./gsu) ?? [];
}

/** A pattern for text, and for UTF-8 that is read with one character for each byte. */
export function patternFor(unit: string): string {
  if (unit.startsWith('\\')) return `(?:${spellingsOf('\\')}){1,32}`;
  if (/^[ \t\r\n]/.test(unit))
    return `(?:${[...' \t\r\n'].map(spellingsOf).join('|')}|\\\\{1,4}[nrt]${unit === ' ' ? '|\\+' : ''}){1,100}`;
  return `${/\w/.test(unit) ? '' : '\\\\{0,7}'}(?:${spellingsOf(unit)})`;
}

/**
 * A short pattern that matches wherever one of these values starts, and at few other places. It follows the first
 * characters as they are, and takes anything that may be an escape on trust.
 */
export function startsOf(values: readonly (readonly string[])[]): string {
  const plain = ([unit = '', ...rest]: readonly string[], isFirst = false): string => {
    if (!/^[!-[\]-~]$/.test(unit)) return isFirst ? patternFor(unit) : '(?:[^!-~]|[&%\\\\+])';
    const onward = `\\x${hex(unit.charCodeAt(0), 2)}${rest.length > 0 ? plain(rest) : ''}`;
    return isFirst ? onward : `(?:${onward}|[&%\\\\])`;
  };
  const starts = values.map((units) => plain(units.slice(0, 8), true)).join('|');
  const escaped = [...new Set(values.map(([first = '']) => patternFor(first)))].join('|');
  // Two classes rule out most places far sooner than the alternatives would.
  const at = (index: number): string =>
    values.map((units) => `\\u${hex(units[index]?.charCodeAt(0) ?? 0, 4)}`).join('');
  return `[${at(0)}](?=[${at(1)}&%\\\\+]|[^!-~])(?<=(?=${starts})[^])|[&%\\\\\\x80-\\uffff](?<=(?=${escaped})[^])`;
}

/** The escapes come first, so that the `&` of `&amp;` is not taken for the whole character. */
function spellingsOf(character: string): string {
  const point = character.codePointAt(0) ?? 0;
  const bytes = [...Buffer.from(character)];
  const halves = character.split('').map((half) => half.charCodeAt(0));
  const references = [`#0{0,6}${point}`, `#[xX]0{0,6}${anyCase(point, 1)}`, ENTITIES[character] ?? []].flat();
  return [
    `&(?:amp;)?(?:${references.join('|')});`,
    halves.map((half) => `\\\\${/\w/.test(character) ? '' : '{0,2}'}u${anyCase(half, 4)}`).join(''),
    bytes.map((byte) => `%(?:25)?${anyCase(byte, 2)}`).join(''),
    ...(point > 127 ? [bytes.map((byte) => `\\x${hex(byte, 2)}`).join('')] : []),
    halves.map((half) => `\\u${hex(half, 4)}`).join(''),
  ].join('|');
}

const hex = (code: number, width: number): string => code.toString(16).padStart(width, '0');

const anyCase = (code: number, width: number): string =>
  hex(code, width).replace(/[a-f]/g, (digit) => `[${digit}${digit.toUpperCase()}]`);
