import { byteSize, clip } from '../../text/wording.ts';
import { cutOff, pastLimit, UnreadableReport } from '../format.ts';
import { REPORT_LIMITS } from '../limits.ts';

export interface ScanHandler {
  /** `tag` is the whole start tag. The root has depth 0. */
  open(name: string, tag: string, depth: number): void;
  close(depth: number): void;
  /** Called only while `wantsText` is true. */
  text(text: string, isCdata: boolean): void;
  wantsText: boolean;
  /** While true, empty elements may be checked and passed over without a call for each. */
  isPassingOver?: boolean;
  /** An element that may follow the root. */
  readonly trailer?: string | undefined;
}

const NAME = String.raw`[A-Za-z_:\x80-\xff][\w:.\x80-\xff-]*`;
const SPACE = String.raw`[ \t\r\n]`;
const ATTRIBUTE = `${SPACE}+${NAME}${SPACE}*=${SPACE}*(?:"[^"]*"|'[^']*')`;
const START_TAG = new RegExp(`<(${NAME})(?:${ATTRIBUTE}){0,${REPORT_LIMITS.xmlAttributes}}${SPACE}*/?>`, 'y');
const EMPTY_ELEMENTS = new RegExp(`(?:<${NAME}(?:${ATTRIBUTE}){0,8}${SPACE}*/>${SPACE}*){2,100}`, 'y');
const QUOTE_OR_END = /["'>]/g;
const DOCTYPE = /<!DOCTYPE[^[>]*(?:\[[^\]]*\][ \t\r\n]*)?>/y;

/** Stretches that hold no markup: how each starts and ends. */
const SECTIONS = [
  ['<![CDATA[', ']]>'],
  ['<!--', '-->'],
  ['<?', '?>'],
] as const;

const INCOMPLETE = -1;

/**
 * Follows the structure of an XML document that arrives in pieces, holding no more than one tag at a time.
 * It is what notices a cut-off or mismatched document, which fast-xml-parser alone would accept.
 */
export class Scanner {
  readonly #handler: ScanHandler;
  readonly #open: string[] = [];
  #pending = '';
  /** An unfinished tag is tried again only once it has doubled, which keeps a huge one linear. */
  #retryAt = 0;
  #sectionEnd: string | undefined;
  /** Whether the present document has had its root. A declaration after that starts another, as cargo writes them. */
  #sawRoot = false;
  #sawDocument = false;
  #sawAnything = false;

  constructor(handler: ScanHandler) {
    this.#handler = handler;
  }

  write(text: string): void {
    this.#pending += text;
    if (this.#pending.length >= this.#retryAt) this.#scan();
  }

  end(): void {
    this.#scan();
    if (!this.#sawAnything) throw new UnreadableReport('is empty');
    const innermost = this.#open.at(-1);
    if (innermost) throw cutOff(`it ends inside <${clip(innermost, 60)}>`);
    if (!this.#sawRoot || this.#pending || this.#sectionEnd) throw cutOff('it ends before the document is whole');
  }

  #scan(): void {
    const text = this.#pending;
    let position = 0;
    while (position < text.length) {
      const next = this.#step(text, position);
      if (next === INCOMPLETE) break;
      position = next;
    }
    this.#pending = text.slice(position);
    if (this.#pending.length > REPORT_LIMITS.xmlTagBytes) throw tagTooLong();
    this.#retryAt = Math.min(this.#pending.length * 2, REPORT_LIMITS.xmlTagBytes + 1);
  }

  /** Reads one piece of the document and returns the position after it. */
  #step(text: string, position: number): number {
    if (this.#sectionEnd) return this.#section(text, position, this.#sectionEnd);
    if (text[position] !== '<') return this.#characters(text, position);
    this.#sawAnything = true;
    const second = text[position + 1];
    if (second === '/') return this.#endTag(text, position);
    if (second === '!' || second === '?') return this.#declaration(text, position);
    EMPTY_ELEMENTS.lastIndex = position;
    const mayPassOver = this.#handler.isPassingOver && this.#open.length < REPORT_LIMITS.depth;
    return mayPassOver && EMPTY_ELEMENTS.test(text) ? EMPTY_ELEMENTS.lastIndex : this.#startTag(text, position);
  }

  #characters(text: string, position: number): number {
    const found = text.indexOf('<', position);
    const end = found < 0 ? text.length : found;
    if (this.#handler.wantsText) this.#handler.text(text.slice(position, end), false);
    else if (this.#open.length === 0 && /[^ \t\r\n]/.test(text.slice(position, end))) {
      throw this.#sawDocument
        ? malformed('there is text after the root element')
        : new UnreadableReport('is not XML, nor in another known format');
    }
    return end;
  }

  #section(text: string, position: number, marker: string): number {
    const found = text.indexOf(marker, position);
    // The last characters may be the start of the marker.
    const end = found < 0 ? text.length - marker.length + 1 : found;
    if (found < 0 && end <= position) return INCOMPLETE;
    if (marker === ']]>' && this.#handler.wantsText) this.#handler.text(text.slice(position, end), true);
    if (found < 0) return end;
    this.#sectionEnd = undefined;
    return end + marker.length;
  }

  #declaration(text: string, position: number): number {
    for (const [start, end] of SECTIONS) {
      if (!text.startsWith(start, position)) continue;
      if (end === ']]>' && this.#open.length === 0) throw malformed('there is text outside the root element');
      if (start === '<?' && this.#open.length === 0) {
        if (text.length - position < '<?xml '.length) return INCOMPLETE;
        if (text.startsWith('<?xml ', position)) this.#sawRoot = false;
      }
      this.#sectionEnd = end;
      return position + start.length;
    }
    if (text.length - position < '<!DOCTYPE'.length) return INCOMPLETE;
    if (this.#sawRoot || text.slice(position, position + 9).toUpperCase() !== '<!DOCTYPE') throw badTag(text, position);
    if (/^<!doctype\s+html/i.test(text.slice(position, position + 20)))
      throw new UnreadableReport('is not XML but HTML');
    DOCTYPE.lastIndex = position;
    const doctype = DOCTYPE.exec(text)?.[0];
    if ((doctype ?? text.slice(position)).includes('<!ENTITY')) {
      throw new UnreadableReport('has entity declarations, which are past the limits of a report');
    }
    return doctype ? position + doctype.length : INCOMPLETE;
  }

  #startTag(text: string, position: number): number {
    START_TAG.lastIndex = position;
    const match = START_TAG.exec(text);
    if (!match) {
      if (hasEnd(text, position)) throw badTag(text, position);
      return INCOMPLETE;
    }
    const tag = match[0];
    const name = match[1] ?? '';
    const depth = this.#open.length;
    if (tag.length > REPORT_LIMITS.xmlTagBytes) throw tagTooLong();
    if (depth >= REPORT_LIMITS.depth) throw pastLimit(`${REPORT_LIMITS.depth} levels of nesting`);
    if (depth === 0 && this.#sawRoot && name !== this.#handler.trailer) throw malformed('it has a second root element');
    this.#sawRoot = true;
    this.#sawDocument = true;
    this.#handler.open(name, tag, depth);
    if (tag[tag.length - 2] === '/') this.#handler.close(depth);
    else this.#open.push(name);
    return position + tag.length;
  }

  #endTag(text: string, position: number): number {
    const end = text.indexOf('>', position);
    if (end < 0) return INCOMPLETE;
    const expected = this.#open.pop();
    const name = text.slice(position + 2, end);
    if (name !== expected && name.replace(/(?<![ \t\r\n])[ \t\r\n]+$/, '') !== expected) {
      throw malformed(`</${clip(name, 60)}> ${expected ? `closes <${clip(expected, 60)}>` : 'closes nothing'}`);
    }
    this.#handler.close(this.#open.length);
    return end + 1;
  }
}

/** Whether the tag at `position` has its `>` yet, outside quotes. */
function hasEnd(text: string, position: number): boolean {
  QUOTE_OR_END.lastIndex = position;
  for (let match = QUOTE_OR_END.exec(text); match; match = QUOTE_OR_END.exec(text)) {
    if (match[0] === '>') return true;
    const closing = text.indexOf(match[0], match.index + 1);
    if (closing < 0) return false;
    QUOTE_OR_END.lastIndex = closing + 1;
  }
  return false;
}

function malformed(detail: string): UnreadableReport {
  return new UnreadableReport(`is malformed XML: ${detail}`);
}

function badTag(text: string, position: number): UnreadableReport {
  const opening = Buffer.from(text.slice(position, position + 80), 'latin1').toString();
  return malformed(
    `a tag is broken, or past the limit of ${REPORT_LIMITS.xmlAttributes} attributes, at ${JSON.stringify(opening)}`,
  );
}

function tagTooLong(): UnreadableReport {
  return pastLimit(`${byteSize(REPORT_LIMITS.xmlTagBytes)} for one XML tag`);
}
