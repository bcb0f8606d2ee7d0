import { type Document, type ErrorCode, isMap, isNode, isScalar, LineCounter, parseDocument } from 'yaml';
import type * as z from 'zod';
import { decoderFor } from '../text/encoding.ts';
import { CannotCheck, errorMessage } from '../text/errors.ts';
import { mistakesIn } from './mistakes.ts';
import { type Policy, policySchema } from './policy.ts';

const MOST_MISTAKES = 20;
/** What YAML says of a value such as `!keep`, `@acme`, `[bot[1]]`, `echo a: b` or `"\d"`. */
const CURED_BY_QUOTES: ErrorCode[] = [
  'TAG_RESOLVE_FAILED',
  'BAD_SCALAR_START',
  'MISSING_CHAR',
  'BLOCK_AS_IMPLICIT_KEY',
  'BAD_DQ_ESCAPE',
];
const QUOTE_IT = ` If a value there has a character such as ! @ [ : or \\, put the value in 'single quotes'.`;

/** Reads a policy file. Each mistake is reported as `source:line: what is wrong`. */
export function parsePolicy(bytes: Uint8Array, source: string): Policy {
  return parseSettings(policySchema, bytes, source);
}

/** The same for a file that takes only some of the policy's keys. */
export function parseSettings<Schema extends z.ZodObject>(
  schema: Schema,
  bytes: Uint8Array,
  source: string,
): z.output<Schema> {
  const text = readText(bytes, source);
  // No-break spaces come with text that was copied from a page, and cannot be told from spaces by eye.
  const yaml = text.replace(/\r\n?/g, '\n').replaceAll('\u00a0', ' ');
  const lineCounter = new LineCounter();
  const document = parseDocument(yaml, { lineCounter, prettyErrors: false, merge: true });
  const at = (offset: number): string => `${source}:${lineCounter.linePos(offset).line}`;

  const [syntax] = [...document.errors, ...document.warnings];
  if (syntax) {
    if (yaml.trimStart().startsWith('```'))
      throw new CannotCheck(`${source} starts with a Markdown fence. Remove the lines with \`\`\`.`);
    const hint = CURED_BY_QUOTES.includes(syntax.code) ? QUOTE_IT : '';
    throw new CannotCheck(`${at(syntax.pos[0])}: this is not valid YAML: ${syntax.message}.${hint}`);
  }

  // Compiling the schema would take longer than its one use.
  const parsed = schema.safeParse(withoutEmptyKeys(toData(document, source)), { reportInput: true, jitless: true });
  if (parsed.success) return parsed.data;
  const mistakes = mistakesIn(parsed.error, schema).slice(0, MOST_MISTAKES);
  throw new CannotCheck(mistakes.map(({ path, message }) => `${at(offsetOf(document, path))}: ${message}`).join('\n'));
}

function readText(bytes: Uint8Array, source: string): string {
  try {
    const text = decoderFor(bytes, { fatal: true }).decode(bytes);
    // UTF-16 with no byte order mark is valid UTF-8, with a NUL after each letter.
    if (!text.includes('\0')) return text;
  } catch {
    // A replaced character could change what a command does, so invalid bytes are refused too.
  }
  throw new CannotCheck(`${source} is neither UTF-8 nor UTF-16. Save it as UTF-8.`);
}

function toData(document: Document, source: string): unknown {
  try {
    return document.toJS() ?? {};
  } catch (error) {
    throw new CannotCheck(`${source}: ${errorMessage(error)}. Put a value that starts with * in quotes.`);
  }
}

/** A key with nothing after it, as when its list is commented out, is a key left unset. */
function withoutEmptyKeys(data: unknown): unknown {
  if (typeof data !== 'object' || data === null || Array.isArray(data)) return data;
  return Object.fromEntries(
    Object.entries(data).filter(([key, value]) => value !== null || !Object.hasOwn(policySchema.shape, key)),
  );
}

/** Where the key or item at `path` starts, or else its nearest ancestor. */
function offsetOf(document: Document, path: PropertyKey[]): number {
  if (path.length === 0) return 0;
  const parent = document.getIn(path.slice(0, -1), true);
  const node = isMap(parent)
    ? parent.items.find(({ key }) => isScalar(key) && String(key.value) === path.at(-1))?.key
    : document.getIn(path, true);
  return (isNode(node) ? node.range?.[0] : undefined) ?? offsetOf(document, path.slice(0, -1));
}
