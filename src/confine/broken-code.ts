/** The only way to run broken code: in a safe place, without the job's secrets, and with nothing that it prints kept. */

import { basename } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import type { Job } from '../job/job.ts';
import { writeAtomically } from '../os/files.ts';
import { nowhere } from '../os/stream.ts';
import { subtract } from '../results/lists.ts';
import type { Leftovers } from '../suite/leftovers.ts';
import { oneByOne, type RunVariant, withVariants } from '../suite/variants.ts';
import { someOf } from '../text/wording.ts';
import { ConfinedRuns } from './confined-runs.ts';
import { choosePlace } from './place.ts';

export interface Place {
  run: RunVariant;
  /** Where to find the file that the next run, or the last, sees at `path`. */
  pathOf(path: string): string;
  /** Throws away all that the runs so far have written, where that can be done. */
  startAfresh?(): void;
}

export interface BrokenCodeRunner {
  /** For broken code. This machine may have no such place. */
  restricted: Place | undefined;
  whyNoBreaks?: string;
  /** How those runs differ from the main one, such as "confined". Empty if they do not. */
  conditions: string;
  withholdsSecrets: boolean;
  /** As the main run was made, for code with no break on. */
  unrestricted: Place;
}

/** `commits` has the head first. Throws `Refusal` before `work` starts if that takes a switch, and the checkout allows none. */
export async function withBrokenCode(
  job: Job,
  commits: readonly [string, ...string[]],
  leftovers: Leftovers,
  work: (runner: BrokenCodeRunner) => Promise<void>,
): Promise<void> {
  const place = await choosePlace(job);
  const differences = differencesOf(job, place.kind === 'confined');
  const pathOf = (path: string): string => path;
  if (place.kind !== 'confined')
    return withVariants(job, commits, leftovers, (run) => {
      const unrestricted = { run: quietly(job, run), pathOf };
      if (place.kind === 'none')
        return work({ restricted: undefined, whyNoBreaks: place.why, ...differences, unrestricted });
      return work({ restricted: withoutSecrets(job, unrestricted), ...differences, unrestricted });
    });

  const confined = new ConfinedRuns(job, commits[0], leftovers);
  const restricted = withoutSecrets(job, {
    run: quietly(job, (variant) => confined.run(variant)),
    pathOf: (path) => confined.pathOf(path),
    startAfresh: () => confined.throwAway(),
  });
  // The checkout is switched only for such a run, and what `setup` built in the sandbox is not there.
  const outside: RunVariant = (variant) => {
    const probing = variant.probing && {
      ...variant.probing,
      runsSetup: variant.probing.runsSetup || confined.hasRunSetup,
    };
    return oneByOne(job, leftovers)({ ...variant, probing });
  };
  try {
    await work({ restricted, ...differences, unrestricted: { run: quietly(job, outside), pathOf } });
  } finally {
    confined.throwAway();
  }
}

function differencesOf(
  { env, secrets, policy: { command = '' } }: Job,
  isConfined: boolean,
): Pick<BrokenCodeRunner, 'conditions' | 'withholdsSecrets'> {
  const withheld = [
    ...subtract(Object.keys(env), Object.keys(secrets.environmentWithout(env))),
    ...secrets.filesWithout().map(({ path }) => `the secrets in ${basename(path)}`),
  ];
  if (!isDeepStrictEqual(secrets.commandWithout(command), command)) withheld.push("the command's secrets");
  const conditions = [isConfined && 'confined', withheld.length > 0 && `without ${someOf(withheld, 3)}`]
    .filter(Boolean)
    .join(' and ');
  return { conditions, withholdsSecrets: withheld.length > 0 };
}

function withoutSecrets(job: Job, place: Place): Place {
  const { secrets } = job;
  const run: RunVariant = async (variant) => {
    const { policy, env, log } = variant.under ?? job;
    const command = policy.command && secrets.commandWithout(policy.command);
    const under = { policy: { ...policy, command }, env: secrets.environmentWithout(env), log };
    // Outside a sandbox these are the real files. The switch has backed them up, in case we are killed.
    const files = secrets.filesWithout();
    try {
      for (const { path, without } of files) writeAtomically(place.pathOf(path), without);
      return await place.run({ ...variant, under });
    } finally {
      for (const { path, original } of files) writeAtomically(place.pathOf(path), original);
    }
  };
  return { ...place, run };
}

/** Failures are what is hoped for in these runs, and in the log they would read as the PR's own. */
function quietly(job: Job, run: RunVariant): RunVariant {
  return (variant) => {
    const { policy, env, log } = variant.under ?? job;
    return run({ ...variant, under: { policy, env, log: { ...log, output: nowhere() } } });
  };
}
