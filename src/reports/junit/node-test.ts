/**
 * node:test's reporter differs by version. Node 20 drops the line breaks of a name, which later ones keep. Node 20 and
 * 22 escape a quote twice and call every class "test". Node 26 and the later Node 24 escape it once, strip colours, and
 * give the suites, joined by dots, as the class.
 */
import type { ReportRow } from '../format.ts';
import { withoutColour } from '../rows.ts';
import { decodeValue } from '../xml/byte-text.ts';
import type { Element } from '../xml/slices.ts';

const SPELT_BY_VERSION = /["&\p{Cc}\ufffd]/u;

/** Its report has no signature, but its root has no attributes, and every suite has these two. */
export function mayBeNodes({ name, attributes }: Element): boolean {
  if (name === 'testsuites') return Object.keys(attributes).length === 0;
  return attributes.disabled === '0' && attributes.hostname !== undefined;
}

/** The id that a test has on every version, with those that earlier releases gave it. */
export function nodeTestId(
  asWritten: string,
  suites: readonly string[],
  name: string,
  file: string,
): Pick<ReportRow, 'id' | 'spellings'> {
  // A file with no tests of its own is a case. Node 20 names it in full, and later ones from the working directory.
  const isFile = suites.length === 0 && (file.endsWith(`/${name}`) || file.endsWith(`\\${name}`));
  const nested = [...suites, name].join('::');
  const dotted = suites.length > 1 ? `${suites.join('.')}::${name}` : nested;
  if (!isFile && !SPELT_BY_VERSION.test(nested)) {
    if (dotted === nested) return { id: nested };
    return { id: nested, spellings: asWritten === dotted ? { asWritten, node26: dotted } : { node26: dotted } };
  }
  const whole = isFile ? file : nested;
  const escapedTwice = (id: string): string => id.replaceAll('"', '&quot;');
  return {
    id: withoutColour(whole.replace(/&(?:quot|#\d{1,7});/g, decodeValue))
      .replace(/[\r\n]/g, '')
      .replaceAll('\ufffd', ' '),
    spellings: {
      asWritten,
      node26: dotted.replaceAll('&quot;', '"'),
      node20: escapedTwice(whole).replaceAll('\n', ''),
      node22: escapedTwice(nested),
    },
  };
}
