import { setTimeout as sleep } from 'node:timers/promises';
import { makeCommit } from '../git/make-commit.ts';
import { describeObjects, readBlobs } from '../git/objects.ts';
import { fetchObjects, listRemoteRefs, tryRemote } from '../git/remote.ts';
import type { Repository } from '../git/repository.ts';
import { git, succeeded } from '../git/run.ts';
import { CannotCheck } from '../text/errors.ts';

const APPEND_ATTEMPTS = 10;
const BATCH_BYTES = 32 * 2 ** 20;

interface LedgerCommit {
  id: string;
  /** The ref that holds it. */
  ref: string;
  /** When it was committed, in milliseconds. */
  time: number;
}

/** Adds a commit with these files on top of the remote's `ref`, and reads it back. */
export async function appendToRef(
  repository: Repository,
  ref: string,
  files: Map<string, Buffer>,
  message: string,
): Promise<void> {
  const entries = [...files].map(([path, bytes]) => ({ path, mode: '100644', bytes }));
  for (let attempt = 1; ; attempt++) {
    const parent = await fetchTip(repository, ref);
    const { commit } = await makeCommit(repository, { parent, files: entries, startsEmpty: true, message });
    const flags = ['--porcelain', '--no-follow-tags'];
    const push = await tryRemote(repository, ['push', ...flags, '--', repository.remote, `${commit}:${ref}`]);
    const tip = await fetchTip(repository, ref);
    if (tip && (await git(repository, ['rev-list', tip])).includes(commit)) return;
    if (push.code === 0) throw notAppended(ref, 'The remote took the push but does not show it.');
    const complaint = `${push.stdout}${push.stderr}`.trim();
    const lostARace = tip !== parent || /lock/.test(complaint);
    if (!lostARace || attempt === APPEND_ATTEMPTS) throw notAppended(ref, complaint);
    await sleep(Math.random() * 100 * attempt);
  }
}

function notAppended(ref: string, cause: string): CannotCheck {
  const isDenied = /\b40[13]\b|denied|not granted|Authentication|Username/i.test(cause);
  const advice = isDenied ? ' The token needs `contents: write`.' : '';
  return new CannotCheck(`Could not add to the ledger at ${ref}.${advice}\n${cause}`);
}

async function fetchTip(repository: Repository, ref: string): Promise<string | undefined> {
  const tip = (await listRemoteRefs(repository, ref)).get(ref);
  if (tip) await fetchMissing(repository, [tip]);
  return tip;
}

/** Fetches by id into no ref: ten thousand local refs would slow every later git command. */
async function fetchMissing(repository: Repository, ids: readonly string[]): Promise<void> {
  const answers = await describeObjects(repository, ids);
  const missing = ids.filter((_, index) => !answers[index]);
  if (missing.length > 0) succeeded(await fetchObjects(repository, missing), ['fetch']);
}

/** Fetches these refs (name to id) and lists the commits in each. A ref that is no commit is listed as it is. */
export async function fetchLedger(repository: Repository, refs: Map<string, string>): Promise<LedgerCommit[]> {
  if (refs.size === 0) return [];
  const tips = [...new Set(refs.values())];
  await fetchMissing(repository, tips);
  const listing = await git(repository, ['rev-list', '--timestamp', '--parents', '--stdin'], {
    input: `${tips.join('\n')}\n`,
  });
  const commits = new Map<string, { time: number; parent: string | undefined }>();
  for (const line of listing.split('\n')) {
    const [time, id = '', parent] = line.split(' ');
    commits.set(id, { time: Number(time) * 1000, parent });
  }
  const found: LedgerCommit[] = [];
  for (const [ref, tip] of refs) {
    for (let id: string | undefined = tip; id; id = commits.get(id)?.parent)
      found.push({ id, ref, time: commits.get(id)?.time ?? 0 });
  }
  return found;
}

/** Reads the named files (`commit:path`) through `read`, each distinct blob once and only so many at a time. */
export async function mapBlobs<T>(
  repository: Repository,
  names: readonly string[],
  read: (bytes: Buffer) => T,
): Promise<(T | undefined)[]> {
  const objects = await describeObjects(repository, names);
  const sizes = new Map(objects.flatMap((object) => (object?.type === 'blob' ? [[object.id, object.size]] : [])));
  const batches: string[][] = [];
  let room = 0;
  for (const [id, size] of sizes) {
    if (size >= room) {
      batches.push([]);
      room = BATCH_BYTES;
    }
    batches.at(-1)?.push(id);
    room -= size;
  }
  const values = new Map<string | undefined, T>();
  for (const batch of batches) {
    for (const [index, bytes] of (await readBlobs(repository, batch)).entries())
      if (bytes) values.set(batch[index], read(bytes));
  }
  return objects.map((object) => values.get(object?.id));
}
