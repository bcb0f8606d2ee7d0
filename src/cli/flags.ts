import { createReadStream, existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { withCheckout } from '../checkout/with-checkout.ts';
import { MAX_BODY_BYTES } from '../claim/body.ts';
import { type Declared, parseAcceptance } from '../findings/acceptance.ts';
import { openRepository, type Repository } from '../git/repository.ts';
import type { Job } from '../job/job.ts';
import { openJob, type PolicyChoice } from '../job/open.ts';
import { pathFrom } from '../os/files.ts';
import type { Io } from '../os/io.ts';
import { readUpTo } from '../os/stream.ts';
import { nearName, warningAboutNearName } from '../policy/near-name.ts';
import { DEFAULT_POLICY_PATH, type Overrides } from '../policy/policy.ts';
import type { Command } from '../text/command-line.ts';
import { decodeText } from '../text/encoding.ts';
import { CannotCheck } from '../text/errors.ts';
import type { Terminal } from './terminal.ts';

export interface JudgingFlags {
  json?: boolean;
  policy?: string;
  accept?: string[];
  fixes?: string[];
  body?: string;
}

/** What followed `--`. One word with spaces in it is a script for bash, unless it names a file. */
export function commandFrom({ cwd }: Io, argv: string[]): Command | undefined {
  const [first, ...rest] = argv;
  if (first === '') throw new CannotCheck('The command after -- is empty. Give the program to run.');
  if (first === undefined) return undefined;
  return rest.length === 0 && /\s/.test(first) && !existsSync(resolve(cwd, first)) ? first : argv;
}

function declaredBy({ accept = [], fixes = [] }: JudgingFlags): Declared {
  if (fixes.some((part) => !part.trim())) throw new CannotCheck('--fixes is empty. Give a part of the id of a test.');
  return {
    fixes,
    accept: accept.map((text) => {
      const acceptance = parseAcceptance(text, 'claim');
      if ('problem' in acceptance)
        throw new CannotCheck(
          `--accept is "${text}": ${acceptance.problem}. Write it as CODE=REASON, or as 'CODE "TESTS": REASON'.`,
        );
      return acceptance;
    }),
  };
}

export function policyChoice(
  { cwd }: Io,
  { root }: Repository,
  flag: string | undefined,
  overrides: Overrides = {},
): PolicyChoice {
  return {
    path: flag ? pathFrom(root, resolve(cwd, flag)) : DEFAULT_POLICY_PATH,
    isRequired: flag !== undefined,
    overrides,
  };
}

/** The job of a command that runs no tests and judges none, and so need not hold the checkout. */
export function plainJob(terminal: Terminal, repository: Repository, flags: { policy?: string }): Job {
  return openJob(terminal, repository, policyChoice(terminal, repository, flags.policy));
}

/** Reads `--body` at once, so that a wrong path does not cost a run. */
async function bodyReader({ cwd, stdin }: Terminal, flag: string | undefined): Promise<Job['readBody']> {
  if (flag === undefined) return undefined;
  if (flag !== '-' && !existsSync(resolve(cwd, flag)))
    throw new CannotCheck(`--body is "${flag}", and there is no such file. Check the path.`);
  // Twice the limit, as UTF-16 takes, and then some: enough to be refused, however large the rest is.
  const bytes = await readUpTo(flag === '-' ? stdin() : createReadStream(resolve(cwd, flag)), MAX_BODY_BYTES * 2 + 8);
  const text = decodeText(bytes);
  if (text.includes('\0')) throw new CannotCheck(`--body "${flag}" is not text that can be read. Save it as UTF-8.`);
  return () => Promise.resolve({ text, author: undefined, notLive: undefined, checked: true });
}

/** Opens the job that these flags describe, and holds its checkout while `work` runs. */
export async function withJob<T>(
  terminal: Terminal,
  flags: JudgingFlags,
  overrides: Overrides,
  work: (job: Job) => Promise<T>,
): Promise<T> {
  const declared = declaredBy(flags);
  const readBody = await bodyReader(terminal, flags.body);
  const repository = await openRepository(terminal);
  const choice = policyChoice(terminal, repository, flags.policy, overrides);
  const isThere = (path: string): boolean => existsSync(resolve(repository.root, path));
  if (!choice.isRequired && !isThere(choice.path) && isThere(nearName(choice.path)))
    terminal.log.warn(warningAboutNearName(choice.path));
  // The policy is read only once whatever a killed run left has been put back.
  return withCheckout(terminal, repository, () =>
    work({ ...openJob(terminal, repository, choice), declared, readBody }),
  );
}
