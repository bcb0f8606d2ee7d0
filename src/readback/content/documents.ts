import { parseAllDocuments, visit } from 'yaml';
import { errorMessage } from '../../text/errors.ts';
import { DoesNotLoad, type Loader } from './formats.ts';
import { loadHtml, loadXml } from './markup.ts';

export interface Document {
  /** What a reader gets from it. */
  text: string;
  title?: string | undefined;
  width?: number | undefined;
  height?: number | undefined;
}

export function looksLikeHtml(source: string): boolean {
  const start = source
    .slice(0, 2048)
    .replace(/<\?xml[^>]*(?:>|$)|<!--.*?(?:-->|$)/gs, '')
    .trimStart();
  return /^<(?:!doctype\s+html|html|head|body|title|meta|h1|center)\b/i.test(start);
}

/** Parses text in its format. */
export function loadDocument(source: string, loader: Loader): Document {
  if (source.trim() === '') throw new DoesNotLoad('it holds nothing but white space');
  switch (loader) {
    case 'json':
      return { text: withStrings(source, [parseJson(source, '')]) };
    case 'jsonl': {
      const values = source.split('\n').map((line, index) => line.trim() && parseJson(line, `line ${index + 1}: `));
      return { text: withStrings(source, values) };
    }
    case 'yaml':
      return { text: withStrings(source, yamlScalars(source)) };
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

/** Parses every document in the text, and gives their scalars. */
function yamlScalars(source: string): unknown[] {
  const scalars: unknown[] = [];
  for (const document of parseAllDocuments(source)) {
    const [error] = document.errors;
    if (error) throw new DoesNotLoad(error.message.split(':\n')[0]);
    visit(document, { Scalar: (_key, { value }) => void scalars.push(value) });
  }
  return scalars;
}
