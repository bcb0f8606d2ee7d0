/** An edit to a project's JSON file only inserts, so every other character stays as it is. */
import { type Node, stripComments } from 'jsonc-parser';
import { withEndingsOf } from './write.ts';

/**
 * Adds the items or entries of `more` to the end of an array or an object, in the file's own layout.
 * The library's `modify` would lay out the neighbouring lines afresh.
 */
export function withMore(text: string, parent: Node, more: object): string {
  const last = parent.children?.at(-1);
  const [end, close] = [last ? last.offset + last.length : parent.offset + 1, parent.offset + parent.length - 1];
  const gap = text.slice(end, close);
  const comma = last && !stripComments(gap).includes(',') ? ',' : '';
  const isOnOneLine = last && !gap.includes('\n');
  const unit = isOnOneLine ? '' : (/^[ \t]+(?=")/m.exec(text)?.[0] ?? '  ');
  const margin = /^[ \t]*/.exec(text.slice(text.lastIndexOf('\n', parent.offset) + 1))?.[0];
  const lines = JSON.stringify(more, null, unit).slice(1, -1).replaceAll('\n', `\n${margin}`);
  const added = withEndingsOf(text, gap.includes('\n') ? lines.trimEnd() : lines);
  // A comment after the last entry stays on that entry's line.
  const at = end + (gap.includes('\n') ? gap.trimEnd().length : gap.length);
  return text.slice(0, end) + comma + text.slice(end, at) + added + text.slice(at);
}
