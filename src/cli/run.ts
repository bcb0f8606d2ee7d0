import { resolve } from 'node:path';
import * as z from 'zod';
import { againstBase } from '../base/merge-base.ts';
import { isMutationOn } from '../breaks/record.ts';
import { check } from '../check/check.ts';
import { verifyFolders, verifyLastRun } from '../check/stored.ts';
import type { Verdict } from '../check/verdict.ts';
import { formatClaim } from '../claim/claim.ts';
import { shardTextSchema } from '../evidence/receipt.ts';
import { keepRequests } from '../hook/requests.ts';
import type { Job } from '../job/job.ts';
import { vetSecrets } from '../job/vet.ts';
import { languageOf } from '../languages/all.ts';
import { verdictJson } from '../summary/json.ts';
import { renderVerdict } from '../summary/terminal.ts';
import { durationSchema } from '../text/duration.ts';
import { CannotCheck } from '../text/errors.ts';
import { globSchema } from '../text/glob.ts';
import { parseSetting } from '../text/setting.ts';
import { renderNote } from '../text/terminal.ts';
import { commandFrom, type JudgingFlags, withJob } from './flags.ts';
import { exitCodeOf, printJson, type Terminal } from './terminal.ts';

interface RunFlags extends JudgingFlags {
  report?: string[];
  base?: string | true;
  mutate?: boolean;
  timeout?: string;
  task?: string;
  shard?: string;
}

const PUBLISH = 'Put this claim in the PR body, or let `receipt-check publish` do it';

export async function runTestsCommand(terminal: Terminal, flags: RunFlags, argv: string[]): Promise<number> {
  const overrides = {
    command: commandFrom(terminal, argv),
    report: parseSetting('--report', z.array(globSchema).optional(), flags.report),
    timeout: parseSetting('--timeout', durationSchema.optional(), flags.timeout),
  };
  const shard = parseSetting('--shard', shardTextSchema.optional(), flags.shard);
  if (shard && flags.body)
    throw new CannotCheck('One shard cannot be held against a claim. Give --body to `verify`, with every shard.');
  // Only changed functions are broken, so --mutate implies --base.
  const base = flags.base ?? (flags.mutate || undefined);
  const verdict = await withJob(terminal, flags, overrides, async (plain) => {
    const job: Job = { ...plain, shard, scope: shard ? 'record' : 'whole', task: flags.task, mutates: flags.mutate };
    await vetSecrets(job);
    const asked = base === undefined ? job : await againstBase(job, base);
    const { verdict } = await check(asked);
    if (verdict.outcome === 'pass') noteWhatCiAdds(asked);
    return verdict;
  });
  return printVerdict(terminal, verdict, flags);
}

/** A pass here must not read as a promise that CI will pass too. One flag is named, so that one more run shows it all. */
function noteWhatCiAdds({ log, policy, mutates, base }: Job): void {
  const mayChangeCode = !base || base.changes.some(({ path }) => languageOf(path));
  const lacksBreaks = isMutationOn(policy) && !mutates && mayChangeCode;
  const more = [!base && 'compare the tests with the base', lacksBreaks && 'look for changed lines that no test checks']
    .filter(Boolean)
    .join(', and ');
  const flag = lacksBreaks && !policy.mutation.local ? '--mutate' : '--base';
  if (more) log.note(`CI will also ${more}. To see that now, add ${flag}.`);
}

export async function verifyCommand(terminal: Terminal, folders: string[], flags: JudgingFlags): Promise<number> {
  const places = folders.map((folder) => resolve(terminal.cwd, folder));
  const namedPaths = [...places, ...(flags.body ? [resolve(terminal.cwd, flags.body)] : [])];
  const verdict = await withJob(terminal, flags, {}, async (job) =>
    places.length > 0 ? (await verifyFolders({ ...job, namedPaths }, places)).verdict : judgeLastRun(job),
  );
  // The receipt keeps only the flags of `run`.
  return printVerdict(
    terminal,
    verdict,
    flags,
    flags.accept || flags.fixes ? `${PUBLISH}, with the same flags` : PUBLISH,
  );
}

export async function judgeLastRun(job: Job): Promise<Verdict> {
  const { verdict } = await verifyLastRun(job);
  keepRequests(job, verdict.claim);
  return verdict;
}

/** Prints the findings, and on standard output the claim or the JSON. Returns the exit code. */
export function printVerdict(
  terminal: Terminal,
  verdict: Verdict,
  { json, body }: JudgingFlags,
  advice = PUBLISH,
): number {
  terminal.tell((paint) => renderVerdict(verdict, paint));
  if (json) printJson(terminal, verdictJson(verdict));
  else if (verdict.claim) {
    if (!body) terminal.tell((paint) => `${renderNote(`${advice}:`, paint)}\n`);
    terminal.answer(`${formatClaim(verdict.claim)}\n`);
  }
  return exitCodeOf(verdict);
}
