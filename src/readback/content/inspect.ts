import { createReadStream, readFileSync } from 'node:fs';
import { extname } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { legacyHookDecode, normalizeEncoding } from '@exodus/bytes/encoding.js';
import { fileTypeFromBuffer, supportedExtensions } from 'file-type';
import type { Content } from '../../evidence/readings.ts';
import { sha256Of } from '../../os/digest.ts';
import { byteSize, clip } from '../../text/wording.ts';
import { READBACK_LIMITS } from '../limits.ts';
import { loadDocument, looksLikeHtml } from './documents.ts';
import { DoesNotLoad, type Format, formatNamedBy, formatSignedAs, HTML, TEXT } from './formats.ts';
import { type Frame, headerSize, loadImage } from './images.ts';
import { mentionedIn } from './phrases.ts';

type Description = Omit<Content, 'bytes' | 'sha256'>;

export interface InspectOptions {
  /** The phrases to look for. */
  phrases: readonly string[];
  /** Takes the secrets out of an excerpt before it is clipped. */
  hide(text: string): string;
  onFrame?: ((frame: Frame) => void) | undefined;
}

/** What the bytes look like, whatever they are called. */
interface Sniffed {
  bytes: Buffer;
  signature: string | undefined;
  text: string | undefined;
}

const SIZED_BY_HEADER = new Set(['WebP', 'AVIF', 'BMP', 'ICO', 'TIFF']);
const OPENING_LENGTH = 120;
/** How much of each end of a huge file is read. */
const END_BYTES = 2 ** 20;

/** Loads a file in the form that its extension names. If it is something else, says what. */
export async function inspectFile(
  path: string,
  digest: Pick<Content, 'bytes' | 'sha256'>,
  options: InspectOptions,
): Promise<Content> {
  const extension = extname(path).slice(1).toLowerCase();
  const named = formatNamedBy(extension);
  if (digest.bytes === 0) return { ...digest, format: 'nothing', depth: 'none', problem: 'is empty' };
  if (digest.bytes > READBACK_LIMITS.loadedArtifactBytes)
    return { ...digest, ...(await inspectHuge(path, digest.bytes, named)) };
  const sniffed = await sniff(readFileSync(path));
  if (!named) {
    const found = describeAsFound(sniffed, options);
    // We cannot load every format that has a signature, but none of them is an error page or an API's reply.
    const isErrorReply = supportedExtensions.has(extension) && ['HTML', 'JSON'].includes(found.format);
    const problem = `does not load as ${extension.toUpperCase()}: it is ${found.format}`;
    return { ...digest, ...found, ...(isErrorReply && { problem }) };
  }
  try {
    return { ...digest, ...load(sniffed, named, options) };
  } catch (error) {
    if (!(error instanceof DoesNotLoad)) throw error;
    const isThatFormat = named.signatures?.includes(sniffed.signature ?? '');
    const found: Description = isThatFormat
      ? { format: named.name, depth: 'none' }
      : describeAsFound(sniffed, { hide: options.hide, phrases: [] });
    return {
      ...digest,
      ...found,
      problem: `does not load as ${named.name}: ${clip(options.hide(error.message), 200)}`,
    };
  }
}

/** Loads a reply or a command's output as whatever it turns out to be. */
export async function inspectAnswer(bytes: Buffer, contentType: string, options: InspectOptions): Promise<Content> {
  const sniffed = await sniff(bytes, /charset="?([\w-]+)/i.exec(contentType)?.[1]);
  const declared = formatNamedBy(/\b(html|json|svg|xml)\b/.exec(contentType.replace('xhtml', 'html'))?.[1] ?? '');
  return { bytes: bytes.length, sha256: sha256Of(bytes), ...describeAsFound(sniffed, options, declared) };
}

async function sniff(bytes: Buffer, charset = 'utf-8'): Promise<Sniffed> {
  // As a browser does: a byte order mark beats the charset, and an unknown charset is ignored.
  const decode = (part: Buffer): string => legacyHookDecode(part, normalizeEncoding(charset) ?? 'utf-8');
  const signature = (await fileTypeFromBuffer(bytes).catch(() => undefined))?.ext;
  // biome-ignore lint/suspicious/noControlCharactersInRegex: these are what tells binary data from text
  const isText = !/[\0-\x06\x0e-\x19]/.test(decode(bytes.subarray(0, 8192))) && signature !== 'pdf';
  return { bytes, signature, text: isText ? decode(bytes) : undefined };
}

function load(
  { bytes, signature, text }: Sniffed,
  format: Format,
  { phrases, hide, onFrame }: InspectOptions,
): Description {
  const { name, loader, signatures } = format;
  if (signatures) {
    if (!signatures.includes(signature ?? '')) throw new DoesNotLoad('it does not have the signature of one');
    if (loader !== 'signed') return { format: name, depth: 'full', ...loadImage(bytes, loader, onFrame) };
    if (isCutOff(name, bytes)) throw new DoesNotLoad('it is cut off');
    return { format: name, depth: 'header', ...(SIZED_BY_HEADER.has(name) && headerSize(bytes)) };
  }
  if (text === undefined) throw new DoesNotLoad('it is not text');
  if (format.neverHtml && looksLikeHtml(text)) throw new DoesNotLoad('it is a web page');
  const { text: read, title, ...size } = loadDocument(text, loader);
  return {
    format: name,
    depth: 'full',
    ...size,
    ...excerpts(read, title, hide),
    mentions: mentionedIn(read, text, phrases),
  };
}

function excerpts(
  text: string,
  title: string | undefined,
  hide: InspectOptions['hide'],
): Pick<Description, 'title' | 'opening'> {
  const brief = (whole: string): string =>
    clip(hide(whole.trim().slice(0, 65_536)).split('\0')[0]?.replace(/\s+/g, ' ').trim() ?? '', OPENING_LENGTH);
  return { opening: brief(text), ...(title && { title: brief(title) }) };
}

/** Formats whose header gives their length, or that must end in a marker. */
function isCutOff(name: string, start: Buffer, end = start, length = start.length): boolean {
  const endsWith = (marker: string, within: number): boolean => end.includes(marker, -within, 'latin1');
  return (
    (name === 'WebP' && start.readUInt32LE(4) + 8 > length) ||
    (name === 'PDF' && !endsWith('%%EOF', 2048)) ||
    (name === 'ZIP' && !endsWith('PK\x05\x06', 65_557))
  );
}

/** Tries the likely formats in turn, and settles for the first that loads. */
function describeAsFound(sniffed: Sniffed, options: InspectOptions, declared?: Format): Description {
  const { signature, text } = sniffed;
  const loadFirst = (...formats: (Format | false | undefined)[]): Description | undefined => {
    for (const format of formats) {
      try {
        if (format) return load(sniffed, format, options);
      } catch (error) {
        if (!(error instanceof DoesNotLoad)) throw error;
      }
    }
    return undefined;
  };
  if (text !== undefined) {
    const asJson = /^\s*[{[]/.test(text.slice(0, 256)) && formatNamedBy('json');
    const seen = loadFirst(looksLikeHtml(text) ? HTML : declared, asJson, TEXT);
    // Only white space loads as none of them.
    return seen ?? { format: TEXT.name, depth: 'full', mentions: [] };
  }
  if (!signature) return { format: 'binary data', depth: 'none' };
  const signed = formatSignedAs(signature);
  return loadFirst(signed) ?? { format: `damaged ${signed.name}`, depth: 'none' };
}

/** A video or an archive may be any size, since only its two ends are looked at. */
async function inspectHuge(path: string, length: number, named: Format | undefined): Promise<Description> {
  const readFrom = (start: number): Promise<Buffer> =>
    buffer(createReadStream(path, { start, end: start + END_BYTES - 1 }));
  const { bytes: start, signature } = await sniff(await readFrom(0));
  const found: Description = signature
    ? { format: formatSignedAs(signature).name, depth: 'header' }
    : { format: 'data', depth: 'none' };
  if (!named) return found;
  const refused = (cause: string): Description => ({ ...found, problem: `does not load as ${named.name}: ${cause}` });
  if (named.loader !== 'signed')
    return refused(`it is past the limit of ${byteSize(READBACK_LIMITS.loadedArtifactBytes)}`);
  if (!named.signatures?.includes(signature ?? '')) return refused('it does not have the signature of one');
  return isCutOff(named.name, start, await readFrom(length - END_BYTES), length) ? refused('it is cut off') : found;
}
