/**
 * Checks other commits out in place and comes back. In another folder, editable installs and linked packages would
 * import the wrong code. docs/trust.md has the three rules that make this safe.
 */

import { type Change, isStaged, type Snapshot, takeSnapshot } from '../git/status.ts';
import type { Job } from '../job/job.ts';
import { entryBelow, parentsOfPath } from '../os/files.ts';
import { endDaemons } from './daemons.ts';
import { goHome } from './go-home.ts';
import { type Survey, surveyHomes } from './homes.ts';
import { Journal, type Purpose } from './journal.ts';
import { backUpLocalFiles } from './local-files.ts';
import { moveOut } from './move.ts';
import { PathSet } from './path-set.ts';
import { openTrip, runSetup, type Trip } from './trip.ts';

export interface Plan {
  purpose: Purpose;
  stops: readonly string[];
  /** The main run's output, to have out of the way until the return. */
  takeAway?: readonly string[];
  /** Files to have back as they are now, whatever happens to them meanwhile. */
  preserve?: readonly string[];
  /** False where none of the repository's code may run. */
  runsSetup: boolean;
  /** A snapshot from a moment ago, with the ignored files, which saves taking another. */
  lastLook?: Snapshot | undefined;
}

/** A visit that builds on the one before: ignored output stays, and `setup` runs only if it is asked for. */
export interface Incremental {
  runsSetup?: boolean;
}

export class Switch {
  readonly #trip: Trip;
  /** The tree as it was at home. */
  readonly home: Snapshot;
  #hasLeft = false;
  /** The tree as it is now, unless a command has run since the last look. */
  #lastLook: Snapshot | undefined;
  /** Whether `setup` ran in the latest visit. If not, the tree is as git has just made it. */
  hasRunSetup = false;
  #hasEverRunSetup = false;
  /** Whether `setup` last ran for an ordinary visit, which may have other dependencies, or has failed. */
  #owesSetup = false;

  private constructor(trip: Trip, home: Snapshot) {
    this.#trip = trip;
    this.home = home;
    this.#lastLook = home;
  }

  /** Runs `work`, which may visit other commits, and then puts everything back however `work` ended. */
  static async make<T>(job: Job, plan: Plan, work: (away: Switch) => Promise<T>): Promise<T> {
    const { repository, policy, children } = job;
    const mayHaveWritten = await endDaemons(job, repository, children);
    const surveys = await surveyHomes(repository, plan.stops, mayHaveWritten ? undefined : plan.lastLook);
    const [top, ...inner] = surveys;
    const { setup: command, directory, timeout } = policy;
    const journal = new Journal(repository, plan.purpose, {
      startedAt: new Date().toISOString(),
      marker: children.marker,
      homes: [top.home, ...inner.map(({ home }) => home)],
      visited: [],
      isSwitching: false,
      backedUp: [],
      setup: command && plan.runsSetup ? { command, directory, timeout } : undefined,
    });
    const trip = openTrip({ io: job, top: repository, journal, children, isAfterKill: false });
    trip.backup.start();
    journal.write();
    const away = new Switch(trip, top.snapshot);
    try {
      backUpOutput(trip, plan, top.snapshot);
      for (const survey of surveys) await backUpEdits(trip, survey);
      if (plan.purpose === 'base') backUpLocalFiles(trip);
      return await work(away);
    } finally {
      const isAway = journal.entries.visited.length > 0;
      await goHome(trip, { isAway, needsSetup: away.#hasEverRunSetup, lastLook: away.#lastLook });
    }
  }

  /** Switches to a commit and runs `setup`. Gives how `setup` failed if it did. */
  async visit(commit: string, incremental?: Incremental): Promise<string | undefined> {
    const { io, top, journal, children, backup } = this.#trip;
    const lastLook = (await endDaemons(io, top, children)) ? undefined : this.#lastLook;
    this.#lastLook = undefined;
    this.hasRunSetup = false;
    io.signal.throwIfAborted();
    const isFirst = !this.#hasLeft;
    this.#hasLeft = true;
    const tidies = incremental ? 'changes' : 'everything';
    await moveOut(this.#trip, commit, { isHomeward: false, tidies, lastLook });
    journal.write({ isSwitching: false });
    if (incremental && isFirst) backup.lendOutput();
    if (incremental && !incremental.runsSetup && !this.#owesSetup) return undefined;
    this.hasRunSetup = journal.entries.setup !== undefined;
    this.#hasEverRunSetup = true;
    const failure = await runSetup(this.#trip);
    this.#owesSetup = !incremental || failure !== undefined;
    return failure;
  }

  /** Looks at the tree after a run. The next switch goes by this look, so nothing may run in between. */
  async lookAfterRun(): Promise<Snapshot> {
    const snapshot = await takeSnapshot(this.#trip.top, { listsIgnored: true });
    this.#lastLook = snapshot.own;
    return snapshot;
  }

  /** Moves a run's reports out of the next one's way. */
  putAway(paths: readonly string[]): void {
    for (const path of paths) this.#trip.rescue.takeReport(path);
  }

  /** What was untracked or ignored at home, and the tracked files that had changes. They come along where they can. */
  carried(): { present: PathSet; edited: Set<string> } {
    const { homes } = this.#trip.journal.entries;
    const submodules = new Set(homes.map(({ prefix }) => prefix.slice(0, -1)));
    const present = homes.flatMap((home) => home.present).filter((path) => !submodules.has(path));
    return { present: new PathSet(present), edited: new Set(homes.flatMap(({ edited }) => edited)) };
  }

  /** The user's changes that were in the way, and are in the backup until the return. */
  setAside(): Change[] {
    const moved = new PathSet(this.#trip.journal.entries.backedUp.map(({ path }) => path));
    return this.home.changes.filter(({ path }) => moved.covers(path));
  }
}

function backUpOutput({ backup, top }: Trip, { takeAway = [], preserve = [] }: Plan, { tracked }: Snapshot): void {
  const isThere = (path: string): boolean => entryBelow(top.root, path) !== undefined;
  const output = new Set(takeAway);
  const outermost = [...output].filter((path) => !parentsOfPath(path).some((parent) => output.has(parent)));
  backup.add(outermost.filter(isThere), 'moved', 'output');
  const recorded = preserve.filter((path) => isThere(path) && !tracked.has(path));
  backup.add(recorded, 'copied', 'output');
}

/** Edits come along to the other commits, where an extra run could overwrite them. */
async function backUpEdits({ backup, top, journal }: Trip, { repository, home, snapshot }: Survey): Promise<void> {
  const edits = snapshot.changes.filter(({ code, inSubmodule }) => code !== '??' && !inSubmodule);
  const staged = edits.filter(isStaged).map(({ path }) => path);
  if (home.hasOwnIndex) await backup.addIndex(repository, home, staged);
  const files = edits.map(({ path }) => home.prefix + path).filter((path) => entryBelow(top.root, path));
  if (journal.purpose === 'base') backup.add(files, 'copied', 'work');
}
