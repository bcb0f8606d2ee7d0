import { byteSize } from '../../text/wording.ts';
import { cutOff, pastLimit, UnreadableReport } from '../format.ts';
import { REPORT_LIMITS } from '../limits.ts';
import { detached } from '../rows.ts';

const MARK = /["{}[\]]/g;
const STRING_BODY = /[^"\\]*(?:\\.[^"\\]*)*/sy;
const WHOLE_ESCAPES = /^(?:[^\\]+|\\u.{4}|\\[^u])*/s;
const STRING_LENGTH = 64 * 1024;

interface Container {
  closer: string;
  /** Such as `/results/tests/*`. Undefined if it is not kept. */
  path: string | undefined;
  text: string;
}

interface JsonHandler {
  /** The objects and arrays to keep. Any other becomes null. */
  kept: ReadonlySet<string>;
  /** Those at this path are handed over as they end, and the root at the very end. */
  streamed: string;
  item(value: unknown): void;
}

/**
 * Follows the brackets and strings of JSON that arrives in pieces, and hands JSON.parse one small value at a time.
 * Streaming libraries build each string and each test whole, so their memory grows with the longest log in a report.
 */
export class JsonScanner {
  readonly #handler: JsonHandler;
  readonly #open: Container[] = [];
  #current: Container = { closer: '', path: '', text: '' };
  /** The start of the string that is open, or else of the last one, which before a bracket is its key. */
  #string = '';
  #isInString = false;
  #backslash = '';

  constructor(handler: JsonHandler) {
    this.#handler = handler;
  }

  write(piece: string): void {
    const text = this.#backslash + piece;
    this.#backslash = '';
    let position = 0;
    while (position < text.length)
      position = this.#isInString ? this.#readString(text, position) : this.#readToMark(text, position);
  }

  end(): unknown {
    if (this.#open.length > 0 || this.#isInString) throw cutOff('it ends in the middle of a value');
    return parse(this.#current.text);
  }

  #readString(text: string, position: number): number {
    STRING_BODY.lastIndex = position;
    STRING_BODY.test(text);
    const end = STRING_BODY.lastIndex;
    if (this.#string.length <= STRING_LENGTH) this.#string += text.slice(position, end);
    if (text[end] === '\\') this.#backslash = '\\';
    if (text[end] !== '"') return text.length;
    this.#isInString = false;
    const isLong = this.#string.length > STRING_LENGTH;
    this.#keep(`"${isLong ? WHOLE_ESCAPES.exec(this.#string.slice(0, STRING_LENGTH))?.[0] : this.#string}"`);
    return end + 1;
  }

  #readToMark(text: string, position: number): number {
    MARK.lastIndex = position;
    const end = MARK.test(text) ? MARK.lastIndex - 1 : text.length;
    const between = text.slice(position, end);
    // What stands between the items of a list is kept to the end.
    this.#keep(this.#current.closer === ']' ? detached(between) : between);
    const mark = text[end];
    if (mark === '"') {
      this.#isInString = true;
      this.#string = '';
    } else if (mark === '{' || mark === '[') this.#enter(mark);
    else if (mark) this.#leave(mark);
    return end + 1;
  }

  #keep(text: string): void {
    if (this.#current.path === undefined) return;
    this.#current.text += text;
    if (this.#current.text.length > REPORT_LIMITS.jsonValueBytes)
      throw pastLimit(`${byteSize(REPORT_LIMITS.jsonValueBytes)} for one JSON value`);
  }

  #enter(opener: string): void {
    const outer = this.#current;
    if (this.#open.push(outer) > REPORT_LIMITS.depth) throw pastLimit(`${REPORT_LIMITS.depth} levels of nesting`);
    const path = outer.closer ? `${outer.path}/${outer.closer === ']' ? '*' : this.#string}` : '';
    const isKept = !outer.closer || this.#handler.kept.has(path);
    this.#current = { closer: opener === '{' ? '}' : ']', path: isKept ? path : undefined, text: opener };
  }

  #leave(mark: string): void {
    const { closer, path, text } = this.#current;
    const outer = this.#open.pop();
    if (!outer || mark !== closer) throw new UnreadableReport(`is malformed JSON: it has a stray ${mark}`);
    this.#current = outer;
    const isStreamed = path === this.#handler.streamed;
    if (isStreamed) this.#handler.item(parse(text + mark));
    this.#keep(isStreamed || path === undefined ? 'null' : text + mark);
  }
}

function parse(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    throw new UnreadableReport('is malformed JSON');
  }
}
