/** A syntax tree has a node for every number and comma, so a megabyte of data costs seconds and hundreds of megabytes. */

/** A list is parsed as far as this many characters, which is enough to show what kind of list it is. */
const PARSED_LENGTH = 20_000;

const COMMENT = String.raw`(?://|# ).*|/\*.{0,200}?\*/`;
const VALUE = String.raw`(?:"(?:[^"\\\n]|\\.)*"?|'(?:[^'\\\n]|\\.)*'?|\d[\w.]*)(?: {0,80}=>)?`;
const CODE = String.raw`(?<code>\b(?:function|func|fn|lambda|do)\b|\)\s{0,80}[{:]|[^\w\s()[\]{},:.+-])`;
const TOKEN = new RegExp(String.raw`${COMMENT}|${VALUE}|${CODE}|\w+|[()[\]{},]`, 'g');

/** The rows that need no parsing, in lists that hold only data: from the comma before them to the end of their last comma. */
export function surplusRows(text: string): Map<number, number> {
  const spans: [from: number, to: number][] = [];
  const open: { start: number; from?: number }[] = [];
  for (const { 0: token, index, groups } of text.length > PARSED_LENGTH ? text.matchAll(TOKEN) : []) {
    const list = open.at(-1);
    if (groups?.code) open.length = 0;
    else if ('([{'.includes(token)) open.push({ start: index });
    else if (')]}'.includes(token)) open.pop();
    else if (token === ',' && list && index - list.start > PARSED_LENGTH) {
      list.from ??= index;
      while ((spans.at(-1)?.[0] ?? -1) >= list.from) spans.pop();
      spans.push([list.from, index + 1]);
    }
  }
  return new Map(spans);
}

/** The text with blanks for those rows, so that all else keeps its offset and its line. */
export function withoutRows(text: string, rows: ReadonlyMap<number, number>): string {
  let [kept, at] = ['', 0];
  for (const [from, to] of rows) {
    kept += text.slice(at, from + 1) + text.slice(from + 1, to).replace(/[^\n]+/g, (line) => ' '.repeat(line.length));
    at = to;
  }
  return kept + text.slice(at);
}
