import { XMLParser } from 'fast-xml-parser';
import type { ScanHandler } from './scanner.ts';
import { isJunitRoot, notJunit } from './unreadable.ts';

/** Values are byte text, still with their entities. */
export type Attributes = {
  [Name in
    | 'name'
    | 'classname'
    | 'status'
    | 'result'
    | 'time'
    | 'tests'
    | 'type'
    | 'message'
    | 'file'
    | 'line' as `_${Name}`]?: string;
};

export interface Element {
  name: string;
  /** How many suites and cases it is inside. */
  depth: number;
  attributes: Attributes;
  /** The start of a failure's text, as byte text with entities. */
  text: string;
}

const OUTCOMES = ['failure', 'error', 'skipped', 'flakyFailure', 'flakyError', 'rerunFailure', 'rerunError'];
const KEPT = new Set(['testsuites', 'testsuite', 'testcase', ...OUTCOMES]);
const SLICE_BYTES = 32 * 1024;
const TEXT_BYTES = 4096;

const parser = new XMLParser({
  preserveOrder: true,
  ignoreAttributes: false,
  // Without a prefix the parser throws on an attribute named `constructor`.
  attributeNamePrefix: '_',
  // Values stay byte text until `decodeValue`, which also keeps the references that the parser would drop.
  processEntities: false,
  trimValues: false,
  parseTagValue: false,
  jPath: false,
});

/**
 * Drops logs and properties, and hands the tags that matter to fast-xml-parser a slice at a time.
 * The scanner has checked the nesting, so a slice is a flat run of empty elements and may end anywhere.
 */
export class Slicer implements ScanHandler {
  wantsText = false;
  readonly #visit: (element: Element) => void;
  #textsWanted: number;
  #elements: Element[] = [];
  #slice = '';
  /** The document depths of the suites and cases that are open. */
  readonly #containers: number[] = [];
  /** The depth of the element whose contents are being passed over. */
  #ignoring = Number.POSITIVE_INFINITY;

  constructor(visit: (element: Element) => void, textsWanted: number) {
    this.#visit = visit;
    this.#textsWanted = textsWanted;
  }

  open(name: string, tag: string, depth: number): void {
    if (depth > this.#ignoring) return;
    if (depth === 0 && !isJunitRoot(name)) throw notJunit(name);
    if (!KEPT.has(name)) {
      if (name === 'system-out' || name === 'system-err' || name === 'properties') this.#ignoring = depth;
      return;
    }
    if (this.#slice.length >= SLICE_BYTES) this.flush();
    this.#slice += tag[tag.length - 2] === '/' ? tag : `${tag.slice(0, -1)}/>`;
    this.#elements.push({ name, depth: this.#containers.length, attributes: {}, text: '' });
    if (name.startsWith('test')) {
      this.#containers.push(depth);
      return;
    }
    this.#ignoring = depth;
    this.wantsText = (name === 'failure' || name === 'error') && this.#textsWanted-- > 0;
  }

  close(depth: number): void {
    if (depth === this.#containers.at(-1)) this.#containers.pop();
    if (depth !== this.#ignoring) return;
    this.#ignoring = Number.POSITIVE_INFINITY;
    this.wantsText = false;
  }

  text(text: string, isCdata: boolean): void {
    const element = this.#elements.at(-1);
    if (!element) return;
    const piece = text.slice(0, TEXT_BYTES);
    element.text = (element.text + (isCdata ? piece.replaceAll('&', '&amp;') : piece)).slice(0, TEXT_BYTES);
    this.wantsText = element.text.length < TEXT_BYTES;
  }

  /** Parses what has gathered. Call it now and then: the pieces of a slice keep the text they were cut from alive. */
  flush(): void {
    if (this.wantsText || !this.#slice) return;
    const nodes: { ':@'?: Attributes }[] = parser.parse(this.#slice);
    for (const [index, element] of this.#elements.entries()) {
      element.attributes = nodes[index]?.[':@'] ?? element.attributes;
      this.#visit(element);
    }
    this.#elements = [];
    this.#slice = '';
  }
}
