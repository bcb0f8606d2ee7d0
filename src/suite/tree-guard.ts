/** An extra run counts only if it ended by itself, and HEAD and the tree were what we set, before it and after. */

import { readdirSync } from 'node:fs';
import { constants } from 'node:os';
import { join } from 'node:path';
import { producedMatcher } from '../checkout/dirty.ts';
import type { Switch } from '../checkout/switch.ts';
import { type Change, hasItsBlobsBytes, type Snapshot } from '../git/status.ts';
import type { Job } from '../job/job.ts';
import { SOURCE_FILE } from '../languages/endings.ts';
import type { Exit } from '../os/command.ts';
import { entryAt, ifPresent, rewrittenSince, stampsOf } from '../os/files.ts';
import { frozenInstallFor } from '../runners/all.ts';
import { type Matcher, pathMatcher } from '../text/glob.ts';
import { shortId, someOf } from '../text/wording.ts';
import { SNAPSHOT, watchSnapshots } from './snapshots.ts';

const FATAL_SIGNAL = /^SIG(?:HUP|INT|QUIT|ILL|ABRT|BUS|KILL|SEGV|PIPE|TERM|XCPU)$/;

/** Watches the tree at one commit that a switch has checked out. */
export class TreeGuard {
  readonly #job: Job;
  readonly #checkout: Switch;
  readonly #commit: string;
  readonly #generated: ReadonlySet<string>;
  readonly #isTest: Matcher;
  /** Of the PR's files and of HEAD. A change that is undone before the end still shows in their times. */
  readonly #stamps: Map<string, string | undefined>;
  readonly #headStamp: Map<string, string | undefined>;
  readonly #onlyGainedSnapshots: Matcher;

  constructor(job: Job, checkout: Switch, commit: string, generated: ReadonlySet<string>) {
    const { root, gitDir } = job.repository;
    this.#job = job;
    this.#checkout = checkout;
    this.#commit = commit;
    this.#generated = generated;
    this.#isTest = pathMatcher(job.policy['test-files']);
    // A deleted file may be output that only the base's tests write.
    const watched = (job.base?.changes ?? [])
      .filter(({ path, status }) => !generated.has(path) && (status !== 'deleted' || this.#isTestCode(path)))
      .filter(({ path, status }) => !(status === 'added' && SNAPSHOT.test(path)))
      .map(({ path }) => path)
      .filter((path) => !entryAt(join(root, path))?.isDirectory());
    this.#stamps = stampsOf(root, watched);
    this.#onlyGainedSnapshots = watchSnapshots(root, watched);
    this.#headStamp = stampsOf(gitDir, ['HEAD']);
  }

  /** How the checkout is not what we set, if it is not. */
  disturbance({ head, branch, changes }: Snapshot): string | undefined {
    const { repository, policy } = this.#job;
    if (head !== this.#commit || branch) return `HEAD was moved to ${branch ?? shortId(head)}`;
    if (rewrittenSince(repository.gitDir, this.#headStamp).length > 0) return 'HEAD was moved, and moved back';
    const { present, edited } = this.#checkout.localFiles();
    const counts = (change: Change): boolean => {
      const { code, path } = change;
      if (this.#generated.has(path) && !SOURCE_FILE.test(path)) return false;
      if (code !== '??') return !edited.has(path) && !hasItsBlobsBytes(repository, change);
      if (present.covers(path.replace(/\/$/, '')) || SNAPSHOT.test(path)) return false;
      // Another commit's ignore rules may not cover its own output, so a new file counts only if it can be the PR's or a test.
      return this.#checkout.start.tracked.has(path) || this.#isTestCode(path);
    };
    const paths = new Set([
      ...changes.filter(counts).map(({ path }) => path),
      ...rewrittenSince(repository.root, this.#stamps),
    ]);
    const [isIgnored, isProduced] = [pathMatcher(policy.ignore), producedMatcher(policy)];
    const unexpected = [...paths]
      .filter((path) => !isIgnored(path) && !isProduced(path) && !frozenInstallFor(path))
      .filter((path) => !this.#onlyGainedSnapshots(path));
    return unexpected.length > 0 ? `${someOf(unexpected)} changed while that commit was checked out` : undefined;
  }

  /** A submodule that the PR removes or moves is an empty folder at the base. Tests that fail there may have needed it. */
  missingSubmodule({ exitCode }: Exit): string | undefined {
    const { base, repository } = this.#job;
    const isEmpty = (path: string): boolean => ifPresent(() => readdirSync(join(repository.root, path)))?.length === 0;
    const missing = base?.changes.find(
      ({ path, before, after }) => before.startsWith('160000') && !after.startsWith('160000') && isEmpty(path),
    );
    return missing && exitCode !== 0
      ? `the tests failed without the submodule ${missing.path}. Have \`setup\` run \`git submodule update --init\``
      : undefined;
  }

  #isTestCode(path: string): boolean {
    return SOURCE_FILE.test(path) && this.#isTest(path);
  }
}

/** Why a run cannot be taken to have ended by itself, if it cannot. A time-out is known for what it is. */
export function cutShort({ exitCode, stopped, stoppedBy }: Exit): string | undefined {
  // A shell gives 128 and the signal's number for a command that was killed.
  const [signal] =
    Object.entries(constants.signals).find(([name, number]) => FATAL_SIGNAL.test(name) && exitCode === 128 + number) ??
    [];
  if (signal) return `the command exited with code ${exitCode}, as one that is killed by ${signal} does`;
  return stoppedBy === 'signal' ? `the command ${stopped}` : undefined;
}
