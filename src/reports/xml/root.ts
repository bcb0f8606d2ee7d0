import { UnreadableReport } from '../format.ts';
import { ByteTextDecoder } from './byte-text.ts';

/** What may stand before the root: a declaration, comments, a DOCTYPE and white space. */
const PROLOG_AND_ROOT =
  /^(?:\s|<\?[^>]*>|<!--(?:[^-]|-(?!->))*-->|<!DOCTYPE[^[>]*(?:\[[^\]]*\]\s*)?>)*<([\w:.-]+)([\s/>][^>]*)/;
/** Nearly every root starts within the first, which counts where there are thousands of reports. */
const HEAD_BYTES = [1024, 16 * 1024];

/** The root element of a document that starts with these bytes. */
export function rootElementOf(head: Buffer): { name: string; attributes: string } | undefined {
  try {
    for (const size of HEAD_BYTES) {
      const text = new ByteTextDecoder().write(head.subarray(0, size));
      const [start = '', name, attributes = ''] = PROLOG_AND_ROOT.exec(text) ?? [];
      if (name && (start.length < text.length || size === HEAD_BYTES.at(-1))) return { name, attributes };
    }
    return undefined;
  } catch (error) {
    if (error instanceof UnreadableReport) return undefined;
    throw error;
  }
}
