import { ANY_RESULTS_PATH } from '../evidence/paths.ts';
import { CannotCheck } from '../text/errors.ts';
import { byteSize } from '../text/wording.ts';
import {
  type Claim,
  type Digest,
  MAX_CLAIMED_FILES,
  type Malformed,
  parseClaim,
  parseDigestLine,
  TOO_MANY_FILES,
} from './claim.ts';
import { type Fence, readVisibleText, withoutDecoration } from './visible-text.ts';

export const MAX_BODY_BYTES = 256 * 1024;
const LINE_OF_A_CLAIM = /^(?:(?:head|tree|tests|skipped|fixes|accept) (?!#)|\\?[0-9a-fA-F]{6}|SHA2)/;

/** What a PR body says to one gate. */
export interface Body {
  claim?: Claim;
  /** Why there is no claim although the body tries to make one. */
  problem?: string | undefined;
  /** The fence, such as ```js, that was left open and has swallowed a claim. */
  openFence?: string | undefined;
  /** Digest lines outside any `receipt` block. */
  looseDigests: Digest[];
  /** The rest of what a reader sees. */
  prose: string[];
}

export function readBody(text: string, resultsPath: string): Body {
  if (Buffer.byteLength(text) > MAX_BODY_BYTES) {
    return { problem: `the PR body is past the limit of ${byteSize(MAX_BODY_BYTES)}`, looseDigests: [], prose: [] };
  }
  const { lines, blocks, openFence } = readVisibleText(text);
  const looseDigests = lines.flatMap((line) => parseDigestLine(withoutDecoration(line)) ?? []);
  const found = theOneClaim(blocksFor(blocks, resultsPath), resultsPath);
  const claim = found && 'head' in found ? found : undefined;
  if (looseDigests.length + (claim?.files.length ?? 0) > MAX_CLAIMED_FILES) {
    return { ...TOO_MANY_FILES, looseDigests: [], prose: lines };
  }
  return { ...(claim ? { claim } : found), openFence, looseDigests, prose: lines };
}

/** A block that names no gate's results is every gate's problem, so that it cannot stand unchecked. */
function blocksFor(blocks: Fence[], resultsPath: string): Fence[] {
  return blocks.filter(({ lines }) => {
    const gates = lines.map((line) => parseDigestLine(line)?.path ?? '').filter((path) => ANY_RESULTS_PATH.test(path));
    return gates.length === 0 || gates.includes(resultsPath);
  });
}

function theOneClaim(blocks: Fence[], resultsPath: string): Claim | Malformed | undefined {
  // An empty block is a template's placeholder.
  const claims = blocks.filter(({ lines }) => lines.some(Boolean)).map(({ lines }) => parseClaim(lines, resultsPath));
  const malformed = claims.find((claim) => 'problem' in claim);
  if (malformed) return malformed;
  const versions = new Set(claims.map((claim) => JSON.stringify(claim)));
  return versions.size > 1 ? { problem: 'the body has two different blocks for this gate' } : claims[0];
}

/** The body with `block` in place of this gate's old one, or added to it. Every other byte stays. */
export function withClaim(text: string, block: string, resultsPath: string): string {
  const newline = text.includes('\r\n') || text.endsWith('\r') ? '\r\n' : '\n';
  const ownBlocks = (body: string): Fence[] => blocksFor(readVisibleText(body).blocks, resultsPath);
  const old = ownBlocks(text);
  if (old.some(hasSwallowedProse)) {
    throw new CannotCheck(
      'The receipt block in the PR body holds other text, which replacing it would delete. Close its ``` fence, or remove the block.',
    );
  }
  const [first] = old;
  if (first) {
    const lineStart = Math.max(text.lastIndexOf('\n', first.start), text.lastIndexOf('\r', first.start)) + 1;
    const indent = text.slice(lineStart, first.start).replaceAll('\ufeff', '').replace(/\S/g, ' ');
    const after = old.map(({ end }, index) => text.slice(end, old[index + 1]?.start));
    return text.slice(0, first.start) + block.replaceAll('\n', newline + indent) + after.join('');
  }
  const own = block.replaceAll('\n', newline);
  const gap = text === '' || /\n\r?\n$/.test(text) ? '' : newline.repeat(text.endsWith('\n') ? 1 : 2);
  const appended = text + gap + own;
  // A comment or code block that is never closed would swallow a block at the end.
  const isIntact = ownBlocks(appended).some(({ start }) => start === text.length + gap.length);
  return isIntact ? appended : own + newline + newline + text;
}

/** One odd line in a closed block is a slip or a template's hint. More is the description, behind a lost fence. */
function hasSwallowedProse({ lines, isClosed }: Fence): boolean {
  const foreign = lines.filter((line) => line && !LINE_OF_A_CLAIM.test(line));
  return foreign.length > (isClosed ? 1 : 0);
}
