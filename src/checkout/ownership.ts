import type { Backup } from './backup.ts';
import type { StartState } from './journal.ts';
import { PathSet } from './path-set.ts';

/** Tells what the user had at the start from what has appeared since. Paths are from the root of this repository or submodule. */
export class Ownership {
  readonly #prefix: string;
  readonly #edited: Set<string>;
  readonly #present: PathSet;
  /** The user's version is in the backup, so whatever is there now came later. */
  readonly #inBackup: PathSet;
  readonly #output: PathSet;

  constructor({ prefix, edited, present }: StartState, backup: Backup) {
    const moved = backup.movedAway();
    this.#prefix = prefix;
    this.#edited = new Set(edited);
    this.#present = new PathSet(present);
    this.#inBackup = new PathSet(moved.map(({ path }) => path));
    this.#output = new PathSet(moved.filter(({ kind }) => kind === 'output').map(({ path }) => path));
  }

  /** The same path from the root of the top repository, as the journal, the backup and the rescue have it. */
  fromTop(path: string): string {
    return this.#prefix + path.replace(/\/$/, '');
  }

  /** A tracked file that still has the user's edit. */
  isOwnEdit(path: string): boolean {
    return this.#edited.has(this.fromTop(path)) && !this.#isInBackup(path);
  }

  /** An untracked or ignored file that is still the user's. */
  isOwnFile(path: string): boolean {
    return this.#present.covers(this.fromTop(path)) && !this.#isInBackup(path);
  }

  /** Neither the user's, nor a folder with something of theirs in it. */
  isNew(path: string): boolean {
    return this.#isInBackup(path) || !(this.#present.touches(this.fromTop(path)) || this.isOwnEdit(path));
  }

  #isInBackup(path: string): boolean {
    return this.#inBackup.covers(this.fromTop(path));
  }

  /** In a place where the main run put its output. */
  isOutput(path: string): boolean {
    return this.#output.covers(this.fromTop(path));
  }
}
