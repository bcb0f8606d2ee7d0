/**
 * Checks other commits out in place and comes back. A second folder would not do: editable installs and linked packages
 * would still import the code of the first.
 */

import { type Change, isStaged, type Snapshot, takeSnapshot } from '../git/status.ts';
import type { Job } from '../job/job.ts';
import type { CommandOptions } from '../os/command.ts';
import { entryBelow, parentsOfPath } from '../os/files.ts';
import { checkOutCommit } from './check-out.ts';
import { createContext, runSetup, type SwitchContext } from './context.ts';
import { endDaemons } from './daemons.ts';
import { Journal, type Purpose } from './journal.ts';
import { backUpLocalFiles } from './local-files.ts';
import { PathSet } from './path-set.ts';
import { hasSameSetupInputs } from './setup-inputs.ts';
import { type RecordedState, recordStartStates } from './start-state.ts';
import { switchBack } from './switch-back.ts';

export interface Plan {
  purpose: Purpose;
  /** The commits that may be checked out. */
  commits: readonly string[];
  /** The main run's output. It is moved to the backup until we switch back. */
  moveAside?: readonly string[];
  /** Files to restore afterwards as they are now. */
  preserve?: readonly string[];
  /** False where none of the repository's code may run. */
  runsSetup: boolean;
  /** A snapshot from a moment ago, with the ignored files, which saves taking another. */
  freshSnapshot?: Snapshot | undefined;
}

/** A visit that builds on the one before: ignored output stays, and `setup` runs only if it is asked for. */
interface Incremental {
  runsSetup?: boolean;
  setupOptions?: Partial<CommandOptions> | undefined;
}

export class Switch {
  readonly #job: Job;
  readonly #context: SwitchContext;
  /** The tree as it was before the first switch. */
  readonly start: Snapshot;
  /** The tree as it is now, unless a command has run since the snapshot. */
  #freshSnapshot: Snapshot | undefined;
  /** Whether `setup` ran in the latest visit. If not, the tree is as git has just made it. */
  hasRunSetup = false;
  #hasEverRunSetup = false;
  /** Whether `setup` last ran for an ordinary visit, which may have other dependencies, or has failed. */
  #isSetupStale = false;

  private constructor(job: Job, context: SwitchContext, start: Snapshot) {
    this.#job = job;
    this.#context = context;
    this.start = start;
    this.#freshSnapshot = start;
  }

  /** Runs `work`, which may visit other commits, and then puts everything back however `work` ended. */
  static async make<T>(job: Job, plan: Plan, work: (checkout: Switch) => Promise<T>): Promise<T> {
    const { repository, policy, children } = job;
    const mayHaveWritten = await endDaemons(job, repository, children);
    const recordedStates = await recordStartStates(
      repository,
      plan.commits,
      mayHaveWritten ? undefined : plan.freshSnapshot,
    );
    const [top, ...inner] = recordedStates;
    const { setup: command, directory, timeout } = policy;
    const journal = new Journal(repository, plan.purpose, {
      startedAt: new Date().toISOString(),
      marker: children.marker,
      homes: [top.start, ...inner.map(({ start }) => start)],
      visited: [],
      isSwitching: false,
      backedUp: [],
      setup: command && plan.runsSetup ? { command, directory, timeout } : undefined,
    });
    const context = createContext({ io: job, top: repository, journal, children, isAfterKill: false });
    context.backup.start();
    journal.write();
    const checkout = new Switch(job, context, top.snapshot);
    try {
      backUpOutput(context, plan, top.snapshot);
      for (const recorded of recordedStates) await backUpEdits(context, recorded);
      if (plan.purpose === 'base') backUpLocalFiles(context);
      return await work(checkout);
    } finally {
      const isAway = journal.entries.visited.length > 0;
      await switchBack(context, {
        isAway,
        needsSetup: checkout.#hasEverRunSetup,
        freshSnapshot: checkout.#freshSnapshot,
      });
    }
  }

  /** Switches to a commit and runs `setup` if it is due. Gives how `setup` failed if it did. */
  async visit(commit: string, incremental?: Incremental): Promise<string | undefined> {
    const { io, top, journal, children, backup } = this.#context;
    const freshSnapshot = (await endDaemons(io, top, children)) ? undefined : this.#freshSnapshot;
    this.#freshSnapshot = undefined;
    this.hasRunSetup = false;
    io.signal.throwIfAborted();
    const isFirst = journal.entries.visited.length === 0;
    const cleans = incremental ? 'changes' : 'everything';
    await checkOutCommit(this.#context, commit, { isSwitchingBack: false, cleans, freshSnapshot });
    journal.write({ isSwitching: false });
    if (incremental && isFirst) backup.copyOutputBack();
    if (incremental && !incremental.runsSetup && !this.#isSetupStale) return undefined;
    // Once `setup` has run, the next switch may move away what it made.
    if (!this.#hasEverRunSetup && (await hasSameSetupInputs(this.#job, this.start, commit))) return undefined;
    this.hasRunSetup = journal.entries.setup !== undefined;
    this.#hasEverRunSetup = true;
    const failure = await runSetup(this.#context, incremental?.setupOptions);
    this.#isSetupStale = !incremental || failure !== undefined;
    return failure;
  }

  /** Takes a snapshot after a run. The next switch reuses it, so nothing may run in between. */
  async snapshotAfterRun(): Promise<Snapshot> {
    const snapshot = await takeSnapshot(this.#context.top, { listsIgnored: true });
    this.#freshSnapshot = snapshot.own;
    return snapshot;
  }

  /** Moves a run's reports out of the next one's way. */
  rescueReports(paths: readonly string[]): void {
    for (const path of paths) this.#context.rescue.takeReport(path);
  }

  /** What was untracked or ignored at the start, and the tracked files that had changes. They stay in place where they can. */
  localFiles(): { present: PathSet; edited: Set<string> } {
    const startStates = this.#context.journal.startStates;
    const submodules = new Set(startStates.map(({ prefix }) => prefix.slice(0, -1)));
    const present = startStates.flatMap((start) => start.present).filter((path) => !submodules.has(path));
    return { present: new PathSet(present), edited: new Set(startStates.flatMap(({ edited }) => edited)) };
  }

  /** The user's changes that were in the way, and are in the backup until the return. */
  backedUpChanges(): Change[] {
    const moved = new PathSet(this.#context.journal.entries.backedUp.map(({ path }) => path));
    return this.start.changes.filter(({ path }) => moved.covers(path));
  }
}

function backUpOutput(
  { backup, top }: SwitchContext,
  { moveAside = [], preserve = [] }: Plan,
  { tracked }: Snapshot,
): void {
  const isThere = (path: string): boolean => entryBelow(top.root, path) !== undefined;
  const output = new Set(moveAside);
  const outermost = [...output].filter((path) => !parentsOfPath(path).some((parent) => output.has(parent)));
  backup.add(outermost.filter(isThere), 'moved', 'output');
  const recorded = preserve.filter((path) => isThere(path) && !tracked.has(path));
  backup.add(recorded, 'copied', 'output');
}

/** Edits stay in the tree at other commits, where an extra run could overwrite them. */
async function backUpEdits(
  { backup, top, journal }: SwitchContext,
  { repository, start, snapshot }: RecordedState,
): Promise<void> {
  const edits = snapshot.changes.filter(({ code, inSubmodule }) => code !== '??' && !inSubmodule);
  const staged = edits.filter(isStaged).map(({ path }) => path);
  if (start.hasOwnIndex) await backup.addIndex(repository, start, staged);
  const files = edits.map(({ path }) => start.prefix + path).filter((path) => entryBelow(top.root, path));
  if (journal.purpose === 'base') backup.add(files, 'copied', 'work');
}
