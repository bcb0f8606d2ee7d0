/**
 * Checks other commits out in place and comes back. In another folder, editable installs and linked packages would
 * import the wrong code. A journal is written before anything moves, so that the next start can finish after a kill.
 */
import { join } from 'node:path';
import * as z from 'zod';
import { checkOut, type Position, pathsInTheWay, stash, waitForNewSecond, writeFromIndex } from '../git/checkout.ts';
import { diffTrees } from '../git/objects.ts';
import type { Repository } from '../git/repository.ts';
import { type Change, takeSnapshot } from '../git/status.ts';
import { CannotCheck, explainError } from '../model/errors.ts';
import { formatJson, parseJson } from '../model/receipt.ts';
import { plural, shortId, someOf } from '../model/wording.ts';
import { failureOf } from '../system/command.ts';
import { readIfPresent, remove, writeAtomically } from '../system/files.ts';
import { Shelf } from '../system/shelf.ts';
import { journalPath, type Purpose } from './checkout.ts';
import { type Gate, runInGate } from './gate.ts';
import type { Session } from './session.ts';

const journalSchema = z.object({
  home: z.object({ commit: z.string(), branch: z.string().optional() }),
  stops: z.array(z.string()),
  shelved: z.array(z.string()),
  /** The paths that were already changed or untracked at home. They are the user's, and come along. */
  carried: z.array(z.string()),
  setup: z.object({ command: z.string(), directory: z.string(), timeout: z.number() }).optional(),
});
type Journal = z.output<typeof journalSchema>;

export interface Plan {
  purpose: Purpose;
  stops: string[];
  /** Files to have out of the way until the return, such as the main run's reports. */
  takeAway?: readonly string[];
  /** Files to have back as they are now, whatever happens to them meanwhile. */
  preserve?: readonly string[];
  /** False where none of the repository's code may run. */
  runsSetup: boolean;
}

export class Excursion {
  /** The user's changes that were in the way, and are on the shelf until the return. */
  shelvedChanges: Change[] = [];
  readonly #session: Session;
  readonly #repository: Repository;
  readonly #purpose: Purpose;
  readonly #journal: Journal;
  readonly #shelf: Shelf;
  #lastSwitch = 0;

  private constructor(session: Session, repository: Repository, purpose: Purpose, journal: Journal) {
    this.#session = session;
    this.#repository = repository;
    this.#purpose = purpose;
    this.#journal = journal;
    this.#shelf = new Shelf(repository.root, join(repository.stateDir, `${purpose}-shelf`));
  }

  /** Runs `work`, which may visit the plan's stops, and then puts everything back however `work` ended. */
  static async make<T>(
    session: Session,
    gate: Gate,
    plan: Plan,
    work: (excursion: Excursion) => Promise<T>,
  ): Promise<T> {
    const { repository, policy } = gate;
    const snapshot = await takeSnapshot(repository);
    const differences = (
      await Promise.all(plan.stops.map((stop) => diffTrees(repository, snapshot.head, stop)))
    ).flat();
    const inTheWay = new Set(pathsInTheWay(repository, snapshot, differences));
    const blocking = snapshot.changes.filter(({ path }) => inTheWay.has(path));
    const staged = blocking.filter(({ code }) => !' ?'.includes(code.charAt(0))).map(({ path }) => path);
    if (staged.length > 0)
      throw new CannotCheck(
        `Staged changes to ${someOf(staged)} are in the way of switching commits. Commit or unstage them.`,
      );

    const takeAway = new Set([...inTheWay, ...(plan.takeAway ?? [])]);
    const ownEdits = snapshot.changes
      .filter(({ code, inSubmodule }) => code !== '??' && !inSubmodule)
      .map(({ path }) => path);
    const preserve = [
      ...(plan.preserve ?? []).filter((path) => !snapshot.tracked.has(path)),
      ...(plan.purpose === 'base' ? ownEdits : []),
    ];
    const shelved = [...new Set([...takeAway, ...preserve])];
    const { setup: command, directory, timeout } = policy;
    const journal: Journal = {
      home: { commit: snapshot.head, branch: snapshot.branch },
      stops: plan.stops,
      shelved,
      carried: snapshot.changes.map(({ path }) => path),
      setup: command && plan.runsSetup ? { command, directory, timeout } : undefined,
    };
    writeAtomically(journalPath(repository, plan.purpose), formatJson(journal));
    const excursion = new Excursion(session, repository, plan.purpose, journal);
    excursion.shelvedChanges = blocking;
    try {
      for (const path of shelved) excursion.#shelf.keep(path, { takeAway: takeAway.has(path) });
      await writeFromIndex(
        repository,
        [...inTheWay].filter((path) => snapshot.tracked.has(path)),
      );
      return await work(excursion);
    } finally {
      await excursion.#goHome();
    }
  }

  /** Finishes an excursion that was killed, but moves HEAD only if it is still where that run left it. */
  static async recover(session: Session, repository: Repository, purpose: Purpose): Promise<void> {
    const path = journalPath(repository, purpose);
    const journal = parseJson(String(readIfPresent(path)), journalSchema);
    if (!journal)
      throw new CannotCheck(`${path} is damaged. Check out your branch, look for your files beside it, and delete it.`);
    const excursion = new Excursion(session, repository, purpose, journal);
    const { head, branch } = await takeSnapshot(repository);
    const isAtHome = head === journal.home.commit && branch === journal.home.branch;
    if (isAtHome || (!branch && journal.stops.includes(head))) {
      session.warn(
        `An earlier run was killed before it had put the checkout back on ${nameOf(journal.home)}. Doing that now.`,
      );
      return excursion.#goHome(join(repository.stateDir, `rescued-${Date.now()}`));
    }
    const rest = excursion.#shelf.putBackWhereFree(journal.shelved);
    remove(path);
    session.warn(
      `An earlier run was killed away from ${nameOf(journal.home)}. HEAD has moved since, so it stays where it is.` +
        (rest ? ` Files that had been set aside are in ${rest}.` : ''),
    );
  }

  /** Switches to one of the stops and runs `setup`. Gives how `setup` failed, if it did. */
  async visit(commit: string): Promise<string | undefined> {
    this.#session.signal.throwIfAborted();
    await this.#switchTo({ commit });
    return this.#runSetup(this.#session);
  }

  async #goHome(rescueInto?: string): Promise<void> {
    const { home, shelved } = this.#journal;
    const now = await takeSnapshot(this.#repository);
    const hasLeft = this.#lastSwitch > 0 || now.head !== home.commit || now.branch !== home.branch;
    try {
      if (hasLeft) {
        this.#session.step(`Switching back to ${nameOf(home)}`);
        await this.#switchTo(home);
      }
    } catch (error) {
      throw new CannotCheck(
        `Could not switch back to ${nameOf(home)}. Nothing is lost: check it out yourself, and the next run puts the rest back.\n${explainError(error)}`,
      );
    }
    // Before the shelf, since `setup` may rebuild what is on it; and even after an interrupt.
    const failure =
      hasLeft || rescueInto
        ? await this.#runSetup({ ...this.#session, signal: new AbortController().signal })
        : undefined;
    if (failure) this.#session.warn(`After switching back, ${failure}. Run it yourself.`);
    if (hasLeft && this.#purpose === 'base') {
      const known = new Set([...this.#journal.carried, ...shelved]);
      const { changes } = await takeSnapshot(this.#repository);
      await this.#stash(
        changes.filter(({ path, inSubmodule }) => !known.has(path) && !inSubmodule).map(({ path }) => path),
      );
    }
    if (this.#shelf.putBack(shelved, rescueInto))
      this.#session.warn(`What stood in the place of your files is now in ${rescueInto}.`);
    remove(journalPath(this.#repository, this.#purpose));
  }

  async #switchTo(position: Position): Promise<void> {
    const snapshot = await takeSnapshot(this.#repository);
    const differences = await diffTrees(this.#repository, snapshot.head, position.commit);
    const carried = new Set(this.#journal.carried);
    // One extra run's edits must not reach the next. What the main run changed stays, as it would without a switch.
    const edited = snapshot.changes.filter(
      ({ code, path, inSubmodule }) => this.#purpose === 'base' && code !== '??' && !inSubmodule && !carried.has(path),
    );
    await this.#stash([
      ...new Set([...pathsInTheWay(this.#repository, snapshot, differences), ...edited.map(({ path }) => path)]),
    ]);
    await waitForNewSecond(this.#repository, differences, this.#lastSwitch);
    try {
      await checkOut(this.#repository, position, differences);
    } finally {
      this.#lastSwitch = Date.now();
    }
  }

  async #stash(paths: string[]): Promise<void> {
    if (paths.length === 0) return;
    await stash(this.#repository, paths, 'receipt-check: changed while another commit was checked out');
    this.#session.note(`Stashed ${plural(paths.length, 'path')} found changed (see git stash list): ${someOf(paths)}`);
  }

  async #runSetup(session: Session): Promise<string | undefined> {
    const { setup } = this.#journal;
    if (!setup) return undefined;
    session.step(`Running ${setup.command.trim()}`);
    const failure = failureOf(await runInGate(session, { repository: this.#repository, policy: setup }, setup.command));
    return failure && `the setup command ${failure}`;
  }
}

function nameOf({ branch, commit }: Position): string {
  return branch ?? shortId(commit);
}
