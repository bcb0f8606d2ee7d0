/** Reads Markdown as far as a claim needs: what a reader sees as the author's own words, in one pass. */

export interface Fence {
  lines: string[];
  /** Offsets in the source, from the opening fence to the end of the closing one. */
  start: number;
  end: number;
  isClosed: boolean;
}

export interface VisibleText {
  /** Every line outside comments, quotes and `receipt` blocks, other code blocks included. */
  lines: string[];
  /** The `receipt` blocks. */
  blocks: Fence[];
  /** The opening line of another code block that was still open where a `receipt` block should have begun. */
  openFence?: string;
}

const OPENING_FENCE = /^(?:(?:[-*+]|\d{1,9}[.)]) +)?(`{3,}(?=[^`]*$)|~{3,}) *(\S*)/;
const STARTS_A_BLOCK = /^(?:[-*+#|<]|\d{1,9}[.)] |```|~~~|$)/;

/** A line as it looks: odd spaces are spaces, invisible characters are gone, and so is indentation. */
function asSeen(line: string): string {
  return line
    .replace(/[\u200b\u2060\ufeff]/g, '')
    .replace(/[^\S ]/g, ' ')
    .trim();
}

export function readVisibleText(source: string): VisibleText {
  const visible: VisibleText = { lines: [], blocks: [] };
  const comments = new CommentStripper(source);
  let htmlQuoteDepth = 0;
  let inQuote = false;

  const lines = source.matchAll(/([^\r\n]*)\r?\n?/g);
  for (const match of lines) {
    const { 1: raw = '', index } = match;
    const [, marker, language] = (!comments.isOpen && OPENING_FENCE.exec(asSeen(raw))) || [];
    if (marker) {
      const fence = readFence(match, marker, lines);
      if (swallowsClaim(fence, marker)) visible.openFence ??= asSeen(raw);
      inQuote = false;
      if (htmlQuoteDepth > 0) continue;
      if (isReceipt(language)) visible.blocks.push(fence);
      else for (const line of fence.lines) visible.lines.push(line);
      continue;
    }
    const line = asSeen(comments.strip(raw, index));
    // A plain line straight after a quoted one continues the quote.
    inQuote = /^(?:[-*+] +)?>/.test(line) || (inQuote && !STARTS_A_BLOCK.test(line));
    const tags = line.replace(/`[^`]*`/g, '').match(/<\/?blockquote\b/gi) ?? [];
    if (!inQuote && htmlQuoteDepth === 0 && tags.length === 0) visible.lines.push(line);
    for (const tag of tags) htmlQuoteDepth = Math.max(0, htmlQuoteDepth + (tag[1] === '/' ? -1 : 1));
  }
  return visible;
}

/** Takes the lines of one code block from `rest`, which then goes on after its closing fence. */
function readFence(opening: RegExpExecArray, marker: string, rest: Iterable<RegExpExecArray>): Fence {
  const { 1: first = '', index: offset } = opening;
  const fence: Fence = {
    lines: [],
    start: offset + first.indexOf(marker.charAt(0)),
    end: offset + first.length,
    isClosed: false,
  };
  for (const { 1: raw = '', index } of rest) {
    const line = asSeen(raw);
    if (line) fence.end = index + raw.trimEnd().length;
    if (line.startsWith(marker) && /^(?:`+|~+)$/.test(line)) return { ...fence, isClosed: true };
    fence.lines.push(line);
  }
  return fence;
}

/** A longer fence, or one of the other kind, holds a `receipt` block on purpose. */
function swallowsClaim({ lines }: Fence, marker: string): boolean {
  return lines.some((line) => {
    const [, inner = '', language] = OPENING_FENCE.exec(line) ?? [];
    return isReceipt(language) && inner.startsWith(marker);
  });
}

const isReceipt = (language: string | undefined): boolean => language?.toLowerCase() === 'receipt';

/** Takes HTML comments out of lines that are given in order. */
class CommentStripper {
  isOpen = false;
  readonly #source: string;

  constructor(source: string) {
    this.#source = source;
  }

  strip(line: string, offset: number): string {
    const token = /`[^`]*`|<!--/g;
    const indent = line.search(/\S/);
    let kept = '';
    let from = 0;
    for (;;) {
      if (this.isOpen) {
        const end = line.indexOf('-->', from);
        if (end < 0) return kept;
        this.isOpen = false;
        from = end + 3;
        token.lastIndex = from;
      }
      const match = token.exec(line);
      if (!match) return kept + line.slice(from);
      // At the start of a line `<!--` always hides what follows. Further in, it may be just text.
      if (match[0] === '<!--' && (match.index === indent || this.#isClosed(offset + match.index))) {
        kept += line.slice(from, match.index);
        from = match.index + 2;
        this.isOpen = true;
      }
    }
  }

  /** It must close before the next one opens: within its paragraph, or by a marker that starts a line. */
  #isClosed(start: number): boolean {
    const marker = /<!--|-->/g;
    marker.lastIndex = start + 2;
    const next = marker.exec(this.#source);
    if (next?.[0] !== '-->') return false;
    const lines = this.#source
      .slice(start, next.index)
      .split(/\r\n?|\n/)
      .slice(1)
      .map(asSeen);
    return lines.at(-1) === '' || !lines.some((line) => /^(?:$|```|~~~)/.test(line));
  }
}

/** A line without its list marker, its ticked box and its backticks. */
export function withoutDecoration(line: string): string {
  return line.replace(/^(?:[-*+]|\d{1,9}[.)]) +(?:\[x\] +)?/i, '').replaceAll('`', '');
}
