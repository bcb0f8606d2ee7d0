/** The only way to run broken code: in a safe place, without the job's secrets, and with nothing that it prints kept. */

import { Writable } from 'node:stream';
import { isDeepStrictEqual } from 'node:util';
import type { Job } from '../job/job.ts';
import { subtract } from '../results/lists.ts';
import { type Leftovers, type RunVariant, type Surroundings, type Variant, withVariants } from '../suite/variants.ts';
import { someOf } from '../text/wording.ts';
import { runConfined } from './confined-run.ts';
import { choosePlace } from './place.ts';

export interface BrokenCodeRunner {
  run: RunVariant;
  /** How these runs differ from the main one, such as "confined". Empty if they do not. */
  conditions: string;
  /** The ignored files and folders in which a build of broken code would stay. */
  exposed: readonly string[];
}

/** `stops` has the head first. Throws `NoSafePlace` or `Refusal` before `work` starts, if no such run can be made. */
export async function withBrokenCode(
  job: Job,
  stops: readonly [string, ...string[]],
  leftovers: Leftovers,
  work: (runner: BrokenCodeRunner) => Promise<void>,
): Promise<void> {
  const isConfined = (await choosePlace(job)) === 'confined';
  const withheld = subtract(Object.keys(job.env), Object.keys(job.secrets.environmentWithout(job.env)));
  const { command = '' } = job.policy;
  if (!isDeepStrictEqual(job.secrets.commandWithout(command), command)) withheld.push("the command's secrets");
  const conditions = [isConfined && 'confined', withheld.length > 0 && `without ${someOf(withheld, 3)}`]
    .filter(Boolean)
    .join(' and ');
  const guarded = (variant: Variant): Variant => ({ ...variant, under: withoutSecrets(job, variant.under ?? job) });
  if (!isConfined)
    return withVariants(job, stops, leftovers, (run, home) =>
      work({
        run: (variant) => run(guarded(variant)),
        conditions,
        exposed: subtract(home.ignored, leftovers.inTheWay),
      }),
    );
  const run: RunVariant = async (variant) => {
    job.log.step(`Extra run, confined: ${variant.label}`);
    const start = Date.now();
    return { ...(await runConfined(job, stops[0], guarded(variant), leftovers)), durationMs: Date.now() - start };
  };
  return work({ run, conditions, exposed: [] });
}

function withoutSecrets({ secrets }: Job, { policy, env, log }: Surroundings): Surroundings {
  return {
    policy: { ...policy, command: policy.command && secrets.commandWithout(policy.command) },
    env: secrets.environmentWithout(env),
    // Failures are what is hoped for here, and in the log they would read as the PR's own.
    log: { ...log, output: new Writable({ write: (_bytes, _encoding, done) => done() }) },
  };
}
