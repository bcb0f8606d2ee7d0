import { basename, join } from 'node:path';
import { checkOut, keepCommit, type Position, submoduleCommits, writeFromIndex } from '../git/checkout.ts';
import { diffTrees } from '../git/objects.ts';
import { requireCommit } from '../git/remote.ts';
import type { Repository } from '../git/repository.ts';
import { type Snapshot, takeOwnSnapshot } from '../git/status.ts';
import { CannotCheck } from '../text/errors.ts';
import type { SwitchContext } from './context.ts';
import type { StartState } from './journal.ts';
import { type CheckoutStep, type CleanLevel, prepareCheckout } from './prepare.ts';
import { waitForLocks } from './refusal.ts';
import { isAt, openRepositoryOf, startPosition } from './start-state.ts';

const ATTEMPTS = 3;

interface CheckoutOptions {
  isSwitchingBack: boolean;
  cleans: CleanLevel;
  /** A snapshot from a moment ago, which saves taking another. */
  freshSnapshot?: Snapshot | undefined;
}

/** Checks a commit out, and in each submodule the commit that it names. */
export async function checkOutCommit(
  context: SwitchContext,
  commit: string,
  options: CheckoutOptions,
  start = context.journal.startStates[0],
): Promise<void> {
  const repository = await openRepositoryOf(context.top, start);
  if (!repository) return;
  if (start.prefix) await requireCommit(repository, commit, `the submodule ${start.prefix}`);
  // A submodule that this commit leaves where it is need not leave its branch.
  const to = start.prefix && commit === start.commit ? await startPosition(repository, start) : { commit };
  await checkOutWithRetries(context, repository, start, to, options);
  const below = context.journal.startStates.filter(
    ({ prefix }) => prefix.startsWith(start.prefix) && prefix !== start.prefix,
  );
  const inner = new Map(below.map((each) => [each.prefix.slice(start.prefix.length, -1), each]));
  for (const [path, pinned] of await submoduleCommits(repository, commit, [...inner.keys()]))
    if (inner.has(path))
      await checkOutCommit(context, pinned, { ...options, freshSnapshot: undefined }, inner.get(path));
}

/** Takes the repository and its submodules back to where they were. */
export async function checkOutStart(
  context: SwitchContext,
  options: Omit<CheckoutOptions, 'isSwitchingBack'>,
  startStates: readonly StartState[] = context.journal.startStates,
): Promise<void> {
  for (const start of startStates) {
    const repository = await openRepositoryOf(context.top, start);
    const freshSnapshot = start.prefix ? undefined : options.freshSnapshot;
    if (!repository) continue;
    const to = await startPosition(repository, start);
    await checkOutWithRetries(context, repository, start, to, { ...options, isSwitchingBack: true, freshSnapshot });
  }
  context.journal.write({ isSwitching: false });
}

/** git refuses to check out if a file is saved after our snapshot. Another attempt takes a new snapshot. */
async function checkOutWithRetries(
  context: SwitchContext,
  repository: Repository,
  start: StartState,
  to: Position,
  options: CheckoutOptions,
): Promise<void> {
  const { isSwitchingBack } = options;
  // The run at a PR's head is the main one, so what it leaves stays, as it would without a switch.
  const cleans = context.journal.purpose === 'head' ? 'nothing' : options.cleans;
  const movedFiles: string[] = [];
  for (let attempt = 1; ; attempt++) {
    // There was no lock at the start, and our commands have ended, so one that stays is stale.
    for (const lock of await waitForLocks(repository)) context.rescue.keep(lock, basename(lock), 'work');
    try {
      const now =
        (attempt === 1 && options.freshSnapshot) ||
        (await takeOwnSnapshot(repository, { listsIgnored: cleans === 'everything' }));
      await keepDetachedCommit(context, repository, start, now);
      const differences = await diffTrees(repository, now.head, to.commit);
      const step = { repository, start, now, differences, isSwitchingBack, cleans };
      return await attemptCheckout(context, step, to, movedFiles);
    } catch (error) {
      if (!isSwitchingBack) context.io.signal.throwIfAborted();
      if (!(error instanceof CannotCheck) || attempt === ATTEMPTS) throw error;
    }
  }
}

/** `movedFiles` collects, over all attempts, the edited files that were moved away and that git must write again. */
async function attemptCheckout(
  context: SwitchContext,
  step: CheckoutStep,
  to: Position,
  movedFiles: string[],
): Promise<void> {
  const { io, journal, fileTimes } = context;
  const { repository, now, differences, isSwitchingBack } = step;
  const files = differences.map(({ path }) => join(repository.root, path));
  fileTimes.remember(files);
  journal.write({ isSwitching: true, visited: [...new Set([...journal.entries.visited, to.commit])] });
  movedFiles.push(...(await prepareCheckout(context, step)));
  if (!isAt(to, now)) await checkOut(repository, to, { cwd: io.cwd, mustFinish: isSwitchingBack });
  await writeFromIndex(repository, movedFiles);
  await fileTimes.makeDistinct(files);
}

/** A commit that someone made on our detached HEAD would be on no branch after the next checkout. */
async function keepDetachedCommit(
  { io, journal }: SwitchContext,
  repository: Repository,
  start: StartState,
  now: Snapshot,
): Promise<void> {
  if (now.branch || now.head === start.commit || journal.entries.visited.includes(now.head)) return;
  io.log.warn(`A commit was made while HEAD was detached. It is kept as ${await keepCommit(repository, now.head)}.`);
}
