import { errorMessage } from '../model/errors.ts';
import { DoesNotLoad, type Loader } from './formats.ts';

export interface Document {
  /** What a reader gets from it. */
  text: string;
  title?: string | undefined;
  width?: number | undefined;
  height?: number | undefined;
}

const UNSEEN = new Set(['script', 'style', 'template', 'noscript']);
const INLINE = new Set(
  'a abbr b bdi cite code del em font i ins kbd mark q s small span strong sub sup time tspan u wbr'.split(' '),
);

export function looksLikeHtml(source: string): boolean {
  const start = source
    .slice(0, 2048)
    .replace(/<\?xml[^>]*>|<!--.*?-->/gs, '')
    .trimStart();
  return /^<(?:!doctype\s+html|html|head|body|title|meta|h1|center)\b/i.test(start);
}

/** Parses text in its format. */
export async function loadDocument(source: string, loader: Loader): Promise<Document> {
  if (source.trim() === '') throw new DoesNotLoad('it holds nothing but white space');
  switch (loader) {
    case 'json':
      return { text: withStrings(source, [parseJson(source, '')]) };
    case 'jsonl': {
      const values = source.split('\n').map((line, index) => line.trim() && parseJson(line, `line ${index + 1}: `));
      return { text: withStrings(source, values) };
    }
    case 'yaml':
      return loadYaml(source);
    case 'xml':
    case 'svg':
      return loadXml(source, loader);
    case 'html':
      return loadHtml(source);
    default:
      return { text: source };
  }
}

function parseJson(source: string, where: string): unknown {
  try {
    return JSON.parse(source);
  } catch (error) {
    throw new DoesNotLoad(where + errorMessage(error));
  }
}

/** The source, and then its strings without their escapes. */
function withStrings(source: string, values: unknown[]): string {
  const strings = [source];
  for (const pending = [...values]; pending.length > 0; ) {
    const value = pending.pop();
    if (typeof value === 'string') strings.push(value);
    else if (typeof value === 'object' && value) for (const inner of Object.values(value)) pending.push(inner);
  }
  return strings.join('\n\0\n');
}

async function loadYaml(source: string): Promise<Document> {
  const { parseAllDocuments, visit } = await import('yaml');
  const scalars: unknown[] = [];
  for (const document of parseAllDocuments(source)) {
    const [error] = document.errors;
    if (error) throw new DoesNotLoad(error.message.split(':\n')[0]);
    visit(document, { Scalar: (_key, { value }) => void scalars.push(value) });
  }
  return { text: withStrings(source, scalars) };
}

async function loadXml(source: string, loader: 'xml' | 'svg'): Promise<Document> {
  const { SaxesParser } = await import('saxes');
  const parser = new SaxesParser();
  const pieces: string[] = [];
  let root: { name: string; attributes: Record<string, string> } | undefined;
  // Drawing programs declare entities. They are let through, and never expanded.
  parser.on('doctype', (doctype) => {
    for (const [, name = ''] of doctype.matchAll(/<!ENTITY\s+([\w.-]+)/g)) parser.ENTITIES[name] = '';
  });
  parser.on('opentag', (tag) => {
    root ??= tag;
    if (!INLINE.has(tag.name)) pieces.push(' ');
  });
  parser.on('text', (text) => pieces.push(text));
  parser.on('cdata', (text) => pieces.push(text));
  try {
    parser.write(source).close();
  } catch (error) {
    throw new DoesNotLoad(errorMessage(error).replace(/\.$/, ''));
  }
  if (loader === 'xml') return { text: `${pieces.join('')}\n\0\n${source}` };
  if (root?.name.split(':').at(-1) !== 'svg') throw new DoesNotLoad(`its root is <${root?.name}>, not <svg>`);
  return { text: pieces.join(''), ...svgSize(root.attributes) };
}

function svgSize({ width, height, viewBox }: Record<string, string>): Pick<Document, 'width' | 'height'> {
  const pixels = (length = ''): number => Number(length.replace(/px$/, ''));
  if (pixels(width) > 0 && pixels(height) > 0) return { width: pixels(width), height: pixels(height) };
  const [, , boxWidth = 0, boxHeight = 0] =
    viewBox
      ?.trim()
      .split(/[\s,]+/)
      .map(Number) ?? [];
  return boxWidth > 0 && boxHeight > 0 ? { width: boxWidth, height: boxHeight } : {};
}

async function loadHtml(source: string): Promise<Document> {
  const { Parser } = await import('htmlparser2');
  const pieces: string[] = [];
  let unseenDepth = 0;
  let titleStart = 0;
  let title: string | undefined;
  new Parser({
    onopentagname(name) {
      if (UNSEEN.has(name)) unseenDepth++;
      if (!INLINE.has(name)) pieces.push(' ');
      if (name === 'title') titleStart = pieces.length;
    },
    ontext(text) {
      if (unseenDepth === 0) pieces.push(text);
    },
    onclosetag(name) {
      if (name === 'title') title ??= pieces.slice(titleStart).join('');
      if (UNSEEN.has(name)) unseenDepth--;
      if (!INLINE.has(name)) pieces.push(' ');
    },
  }).end(source);
  return { text: pieces.join(''), title };
}
