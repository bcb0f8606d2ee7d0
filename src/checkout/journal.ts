import { join } from 'node:path';
import * as z from 'zod';
import type { Repository } from '../git/repository.ts';
import { readIfPresent, remove, writeAtomically } from '../os/files.ts';
import { CannotCheck } from '../text/errors.ts';
import { formatJson, parseJson } from '../text/json.ts';

/** Why other commits are checked out: for the extra runs, or to get from a test merge to the PR's head. Innermost first. */
export const PURPOSES = ['base', 'head'] as const;
export type Purpose = (typeof PURPOSES)[number];

const paths = z.array(z.string());

/** The repository or one of its submodules, as it was before the first switch. */
const startStateSchema = z.object({
  /** Empty, or the submodule's path with a closing slash. Every other path here is from the top repository's root. */
  prefix: z.string(),
  commit: z.string(),
  branch: z.string().optional(),
  /** The tracked files that had changes. */
  edited: paths,
  /** What was there besides the tracked files: untracked and ignored files, and submodules. */
  present: paths,
  /** Its index had staged changes or flags, so the backup has a copy. */
  hasOwnIndex: z.boolean(),
});
export type StartState = z.output<typeof startStateSchema>;

const backedUpSchema = z.object({
  path: z.string(),
  /**
   * `absent`: the user had deleted the file. `guarded`: a copy of a local file, which another program may be using.
   * `unlinked`: a link that was moved, with a copy of its target in its place.
   */
  how: z.enum(['moved', 'copied', 'absent', 'guarded', 'unlinked']),
  /** Its place in its own folder of the backup. Earlier releases used its base name. */
  storedAs: z.string().optional(),
  /** How a different file in its place is rescued at the end. */
  kind: z.enum(['work', 'output']),
});
export type BackedUp = z.output<typeof backedUpSchema>;

/** All that a later run needs to put the checkout back, without reading the policy. */
const journalSchema = z.object({
  startedAt: z.string(),
  /** Finds what the run's commands have left running. */
  marker: z.string().regex(/^RECEIPT_CHECK_RUN_\w+$/),
  /** The top repository's comes first. Stored journals have this key, so it cannot be renamed. */
  homes: z.tuple([startStateSchema], startStateSchema),
  /** The commits that we have checked out, in any of the repositories. */
  visited: paths,
  /** The working tree may be part one commit's and part another's. */
  isSwitching: z.boolean(),
  backedUp: z.array(backedUpSchema),
  setup: z.object({ command: z.string(), directory: z.string(), timeout: z.number() }).optional(),
});
type Entries = z.output<typeof journalSchema>;

/** A write-ahead log: it is saved before each step, so that the next run can finish the work after a kill. */
export class Journal {
  readonly #path: string;
  readonly purpose: Purpose;
  readonly entries: Entries;

  constructor({ stateDir }: Repository, purpose: Purpose, entries: Entries) {
    this.#path = pathOf(stateDir, purpose);
    this.purpose = purpose;
    this.entries = entries;
  }

  /** The journal that a killed run left, if one did. */
  static find(repository: Repository, purpose: Purpose): Journal | undefined {
    const path = pathOf(repository.stateDir, purpose);
    const bytes = readIfPresent(path);
    if (!bytes) return undefined;
    const entries = parseJson(bytes.toString(), journalSchema);
    if (entries) return new Journal(repository, purpose, entries);
    throw new CannotCheck(
      `An earlier run was killed, and ${path} is damaged or from another release. Check out your branch, look for your files beside it, and delete it.`,
    );
  }

  get startStates(): Entries['homes'] {
    return this.entries.homes;
  }

  write(changes: Partial<Entries> = {}): void {
    writeAtomically(this.#path, formatJson(Object.assign(this.entries, changes)));
  }

  close(): void {
    remove(this.#path);
  }
}

function pathOf(stateDir: string, purpose: Purpose): string {
  return join(stateDir, `${purpose}-journal.json`);
}
