import { resolve } from 'node:path';
import { diffTrees } from '../git/objects.ts';
import { gitCommand } from '../git/run.ts';
import { listTracked } from '../git/tracked.ts';
import { commandOptions, type Job } from '../job/job.ts';
import { type CommandOptions, failureOf, runCommand } from '../os/command.ts';
import { rewrittenSince, stampsOf } from '../os/files.ts';
import type { Leftovers } from '../suite/leftovers.ts';
import { runTests } from '../suite/run.ts';
import { cutShort } from '../suite/tree-guard.ts';
import {
  limitsOfSetup,
  type Outcome,
  outcomeOf,
  type Result,
  timeLeft,
  unsound,
  type Variant,
} from '../suite/variants.ts';
import { someOf } from '../text/wording.ts';
import { Sandbox } from './sandbox.ts';

const PATHS_AT_ONCE = 2000;

/**
 * Runs inside a sandbox, each going on from the one before. Their commits are checked out in there too, so the real
 * checkout never holds a break: a file watcher or a development server outside would otherwise run it.
 */
export class ConfinedRuns {
  hasRunSetup = false;
  readonly #job: Job;
  readonly #head: string;
  readonly #leftovers: Leftovers;
  #current: { sandbox: Sandbox; reports: readonly string[] } | undefined;

  /** `head` is what the real checkout holds. */
  constructor(job: Job, head: string, leftovers: Leftovers) {
    [this.#job, this.#head, this.#leftovers] = [job, head, leftovers];
  }

  pathOf(path: string): string {
    return this.#open().sandbox.pathOf(path);
  }

  async run(variant: Variant): Promise<Outcome> {
    this.#job.log.step(`Extra run, confined: ${variant.label}`, { isProgress: true });
    const start = Date.now();
    return { ...(await this.#runInside({ ...this.#job, ...variant.under }, variant)), durationMs: Date.now() - start };
  }

  throwAway(): void {
    this.#current?.sandbox.throwAway();
    this.#current = undefined;
  }

  #open(): { sandbox: Sandbox; reports: readonly string[] } {
    this.#current ??= { sandbox: new Sandbox(this.#job), reports: this.#leftovers.reports };
    return this.#current;
  }

  async #runInside(job: Job, variant: Variant): Promise<Result> {
    const { repository, policy } = job;
    const current = this.#open();
    const { launcher } = current.sandbox;
    const options = { ...commandOptions(job), launcher };
    const notReady = await prepare(job, variant.commit, current.reports, options);
    if (notReady) return unsound(notReady);

    const written = this.pathOf(repository.root);
    const switched = (await diffTrees(repository, this.#head, variant.commit)).map(({ path }) => path);
    const stamps = stampsOf(written, switched);
    if (variant.probing?.runsSetup && policy.setup) {
      this.hasRunSetup = true;
      const limits = limitsOfSetup(job, variant.probing, written, this.#leftovers);
      const failure = failureOf(await runCommand(policy.setup, { ...options, ...limits }));
      if (failure) return { problem: `the setup command ${failure}` };
    }
    const limited = { ...job, policy: { ...policy, timeout: timeLeft(variant) } };
    const restraints = { launcher, pathOf: (path: string) => this.pathOf(path), limitedBy: this.#leftovers };
    const run = await runTests(limited, await listTracked(repository), new Map(), restraints);
    current.reports = run.written.map((path) => current.sandbox.seenAs(resolve(written, path)));
    // A generator or a formatter may have undone our edits.
    const rewritten = rewrittenSince(written, stamps);
    const doubt =
      rewritten.length > 0 ? `${someOf(rewritten)} changed while that commit was checked out` : cutShort(run);
    return doubt ? unsound(doubt) : outcomeOf(run);
  }
}

/** Checks the commit out, and takes the last run's reports away. Gives what went wrong. */
async function prepare(
  { repository }: Job,
  commit: string,
  reports: readonly string[],
  options: CommandOptions,
): Promise<string | undefined> {
  const { argv, env } = gitCommand(options.env, ['checkout', '--quiet', '--force', '--detach', commit, '--']);
  const failure = failureOf(await runCommand(argv, { ...options, cwd: repository.root, env }));
  if (failure) return `git checkout ${failure} in the sandbox`;
  const paths = reports.map((path) => resolve(repository.root, path));
  for (let start = 0; start < paths.length; start += PATHS_AT_ONCE)
    await runCommand(['rm', '-f', '--', ...paths.slice(start, start + PATHS_AT_ONCE)], options);
  return undefined;
}
