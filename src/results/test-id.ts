/** Test ids are part of the frozen results format (docs/reference.md). Any change here breaks published claims. */

const NOT_IN_A_PATH = String.raw`(?<![\w.-])`;
const NAME = String.raw`[^/\s"'\x60,;:()[\]{}<>]{1,255}`;
const TEMP_ROOTS = [
  `(?:/private)?/var/folders/${NAME}/${NAME}/T`,
  '(?:/private)?(?:/var)?/tmp',
  '/(?:home|Users)/runner/work/_temp',
  `[A-Za-z]:/(?:Users/[^/]{1,64}/AppData/Local/Temp|Windows/Temp|a/_temp)`,
];

const ADDRESS = /\b0x[0-9a-fA-F]{8,16}\b|(?<=[\w;\]])@[0-9a-f]{5,8}\b(?![.-]\w)/g;
const UUID = /(?<![0-9a-f])[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}(?![0-9a-f])/gi;
const TIME = /(?<!\d)\d{4}-\d\d-\d\d[T _]\d\d:\d\d(?::\d\d(?:[.,]\d{1,9})?)?(?:Z|[+-]\d\d:?\d\d)?/g;
const TEMP = new RegExp(`${NOT_IN_A_PATH}(?:${TEMP_ROOTS.join('|')})/(?:pytest-of-${NAME}/)?${NAME}`, 'g');
const BLANKS = /[\s\p{Cc}]+/gu;

/** Every step below needs one of these, and most ids have none. The class is `\/@-` and all but printable ASCII. */
const MAY_CHANGE = /[^ -,.0-?A-[\]-~]|0x| {2}/;

/** Returns the function that takes out of an id whatever differs between two honest runs. */
export function idNormaliser(root: string): (id: string) => string {
  const prefix = `${root.normalize('NFC').replaceAll('\\', '/').replace(/\/$/, '')}/`;
  const literal = prefix.replace(/[$()*+.?[\\\]^{|}]/g, '\\$&');
  // Only at the start of a path: a checkout at /app must not be cut out of src/app/page.ts.
  const rootPattern = new RegExp(NOT_IN_A_PATH + literal, /^[a-z]:/i.test(prefix) ? 'gi' : 'g');
  return (id) => {
    if (!MAY_CHANGE.test(id)) return id;
    const normal = id
      .normalize('NFC')
      .replaceAll('\\', '/')
      .replace(rootPattern, '')
      .replace(ADDRESS, '<addr>')
      .replace(UUID, '<uuid>')
      .replace(TIME, '<time>')
      .replace(TEMP, '<tmp>')
      .replace(BLANKS, ' ');
    // `replace` gives a rope with a piece for each match, many times the size of its text. This makes it one string.
    return Buffer.from(normal).toString();
  };
}

/** The name of the stand-in test for an error that belongs to a whole suite. */
export const SUITE_ERROR = '(suite)';

/** A test's own name: what follows the last `::` that is not inside its parameters. */
export function testName(id: string): string {
  const parameters = id.endsWith(']') ? id.indexOf('[', id.indexOf('::')) : -1;
  const separator = id.lastIndexOf('::', parameters < 0 ? id.length : parameters);
  return separator < 0 ? id : id.slice(separator + 2);
}
