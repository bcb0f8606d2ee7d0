/**
 * One run inside a sandbox of its own. The broken commit is checked out in there too, so the real checkout never holds
 * it: a file watcher or a development server outside would otherwise run it.
 */

import { resolve } from 'node:path';
import { diffTrees } from '../git/objects.ts';
import { gitCommand } from '../git/run.ts';
import { listTracked } from '../git/tracked.ts';
import { commandOptions, type Job } from '../job/job.ts';
import { type CommandOptions, failureOf, runCommand } from '../os/command.ts';
import { rewrittenSince, stampsOf } from '../os/files.ts';
import { Meter } from '../os/usage.ts';
import { runTests } from '../suite/run.ts';
import { type Leftovers, outcomeOf, type Result, unsound, type Variant } from '../suite/variants.ts';
import { cutShort } from '../suite/witness.ts';
import { someOf } from '../text/wording.ts';
import { Sandbox } from './sandbox.ts';

const PATHS_AT_ONCE = 2000;

/** `head` is what the real checkout holds. */
export async function runConfined(job: Job, head: string, variant: Variant, leftovers: Leftovers): Promise<Result> {
  const sandbox = new Sandbox(job);
  try {
    return await runInside(sandbox, { ...job, ...variant.under }, head, variant, leftovers);
  } finally {
    sandbox.throwAway();
  }
}

async function runInside(
  sandbox: Sandbox,
  job: Job,
  head: string,
  { commit, timeoutMs, broken }: Variant,
  { reports, usage }: Leftovers,
): Promise<Result> {
  const { repository, policy } = job;
  const { launcher } = sandbox;
  const options = { ...commandOptions(job), launcher };
  const notReady = await prepare(job, commit, reports, options);
  if (notReady) return unsound(notReady);

  const written = sandbox.pathOf(repository.root);
  const switched = (await diffTrees(repository, head, commit)).map(({ path }) => path);
  const stamps = stampsOf(written, switched);
  if (broken?.runsSetup && policy.setup) {
    const meter = new Meter(sandbox.folder);
    const limits = { timeoutMs: broken.setupTimeoutMs, whyStop: () => meter.excessOver(usage) };
    const failure = failureOf(await runCommand(policy.setup, { ...options, ...limits }));
    if (failure) return { problem: `the setup command ${failure}` };
  }
  const limited = { ...job, policy: { ...policy, timeout: timeoutMs } };
  const run = await runTests(limited, await listTracked(repository), new Map(), {
    launcher,
    pathOf: (path) => sandbox.pathOf(path),
    limitedBy: { reports, usage },
  });
  // A generator or a formatter may have undone the break.
  const rewritten = rewrittenSince(written, stamps);
  const doubt = rewritten.length > 0 ? `${someOf(rewritten)} changed while that commit was checked out` : cutShort(run);
  return doubt ? unsound(doubt) : outcomeOf(run);
}

/** Checks the commit out, and takes the main run's reports away. Gives what went wrong. */
async function prepare(
  { repository }: Job,
  commit: string,
  reports: readonly string[],
  options: CommandOptions,
): Promise<string | undefined> {
  const { argv, env } = gitCommand(options.env, ['checkout', '--quiet', '--detach', commit, '--']);
  const failure = failureOf(await runCommand(argv, { ...options, cwd: repository.root, env }));
  if (failure) return `git checkout ${failure} in the sandbox`;
  const paths = reports.map((path) => resolve(repository.root, path));
  for (let start = 0; start < paths.length; start += PATHS_AT_ONCE)
    await runCommand(['rm', '-f', '--', ...paths.slice(start, start + PATHS_AT_ONCE)], options);
  return undefined;
}
