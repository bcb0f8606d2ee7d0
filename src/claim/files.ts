import { createHash } from 'node:crypto';
import { realpathSync } from 'node:fs';
import { join, resolve } from 'node:path';
import type { Evidence } from '../evidence/evidence.ts';
import { resultsPath } from '../evidence/paths.ts';
import type { Run } from '../evidence/shards.ts';
import { listTracked } from '../git/tracked.ts';
import type { Job } from '../job/job.ts';
import { digestFile } from '../os/digest.ts';
import { ifPresent, pathFrom, readPieces } from '../os/files.ts';
import { findFiles } from '../os/find.ts';
import { CannotCheck } from '../text/errors.ts';
import { staysInRepository } from '../text/paths.ts';
import { number } from '../text/wording.ts';
import { MAX_CLAIMED_FILES } from './claim.ts';

/** What is at a claimed path. A tracked text file has a digest for each line ending, the one on disk first. */
export type ClaimedFile = { digests: string[] } | 'absent' | 'outside';

/** What a run built is known from its receipt: the machine that verifies may never have had it. */
export async function lookAtClaimedFiles(
  { repository, policy }: Job,
  run: Run,
  paths: readonly string[],
): Promise<Map<string, ClaimedFile>> {
  const tracked = await listTracked(repository);
  const recorded = new Map(run.receipts.flatMap(({ files }) => files).map(({ path, sha256 }) => [path, sha256]));
  recorded.set(resultsPath(policy.name), run.resultsSha256);
  const look = (path: string): ClaimedFile => {
    const place = locate(repository.root, path);
    if (place === 'outside') return place;
    const sha256 = recorded.get(path);
    if (sha256 && !tracked.has(path)) return { digests: [sha256] };
    const digest = place !== 'absent' && digestFile(place.real);
    if (!digest) return 'absent';
    return { digests: [digest.sha256, ...(tracked.has(place.inRepository) ? lineEndingDigests(place.real) : [])] };
  };
  return new Map(paths.map((path) => [path, look(path)]));
}

/** Where a path from a PR body leads. Nothing outside the working tree may be opened, through a link or otherwise. */
function locate(root: string, path: string): { real: string; inRepository: string } | 'absent' | 'outside' {
  if (!staysInRepository(path)) return 'outside';
  const real = ifPresent(() => realpathSync.native(join(root, path)));
  if (!real) return 'absent';
  const inRepository = pathFrom(realpathSync.native(root), real);
  return staysInRepository(inRepository) ? { real, inRepository } : 'outside';
}

/** The digests of a text file as git would check it out with LF and with CRLF. None for a binary file. */
function lineEndingDigests(path: string): string[] {
  const [lf, crlf] = [createHash('sha256'), createHash('sha256')];
  let carried = '';
  for (const piece of readPieces(path)) {
    if (piece.includes(0)) return [];
    const text = carried + piece.toString('latin1');
    carried = text.endsWith('\r') ? '\r' : '';
    const unix = text.slice(0, text.length - carried.length).replaceAll('\r\n', '\n');
    lf.update(unix, 'latin1');
    crlf.update(unix.replaceAll('\n', '\r\n'), 'latin1');
  }
  return [lf, crlf].map((hash) => hash.update(carried).digest('hex'));
}

/**
 * The evidence with the digests of every file that a claim needs: the policy's `files`, the artifacts, and the untracked
 * files that the body claims. They are taken while they are still the main run's.
 */
export async function withClaimedFiles(
  { repository, policy }: Job,
  main: Evidence,
  claimed: readonly string[],
): Promise<Evidence> {
  const { root } = repository;
  // A folder would bring in files that claims already published do not have.
  const required = findFiles(root, '.', policy.files, { opensFolders: false });
  if (required.length > MAX_CLAIMED_FILES)
    throw new CannotCheck(
      `The policy's "files" matches ${number(required.length)} files, past the limit of ${number(MAX_CLAIMED_FILES)} claimed files. Narrow it.`,
    );
  const tracked = await listTracked(repository);
  const { files, artifacts } = main.receipt;
  const paths = new Set([
    ...required,
    ...artifacts.map(({ path }) => path),
    ...claimed.filter((path) => !tracked.has(path) && typeof locate(root, path) === 'object'),
  ]);
  for (const { path } of files) paths.delete(path);
  const digests = [...paths].flatMap((path) => {
    const digest = digestFile(resolve(root, path));
    return digest ? [{ path, ...digest }] : [];
  });
  return { ...main, receipt: { ...main.receipt, files: [...files, ...digests] } };
}
