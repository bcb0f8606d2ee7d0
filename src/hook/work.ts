import { againstBase, defaultBase } from '../base/merge-base.ts';
import { isMutationOn } from '../breaks/record.ts';
import { check } from '../check/check.ts';
import { verifyLastRun } from '../check/stored.ts';
import type { Verdict } from '../check/verdict.ts';
import { dirtyChanges } from '../checkout/dirty.ts';
import { hasReceipt } from '../evidence/load.ts';
import { isThePolicysRun, type Receipt } from '../evidence/receipt.ts';
import type { FindingCode } from '../findings/codes.ts';
import { isOnDefaultBranch } from '../git/branches.ts';
import { readFileAt, treeOf } from '../git/objects.ts';
import { pendingTree, takeSnapshot } from '../git/status.ts';
import type { Job } from '../job/job.ts';
import { parsePolicy } from '../policy/file.ts';
import { forAgent } from '../policy/policy.ts';
import { findReports } from '../suite/report-files.ts';
import { unlessCannotCheck } from '../text/errors.ts';
import { requestsFor } from './requests.ts';
import { sayOnce } from './said.ts';

/** These may go away with no file changed, so an agent is never held for a stored one. */
const BY_CHANCE: FindingCode[] = ['tests-failed', 'command-failed', 'check-failed', 'probe-failed'];

interface WorkVerdict {
  verdict: Verdict;
  /** No test ran: the last run was of this very work. */
  isReused: boolean;
  /** The tree that the work amounts to, committed or not. */
  tree: string | undefined;
}

/** Work that no test has run on, since the agent is first asked to commit these paths. */
interface Uncommitted {
  paths: string[];
  tree: string | undefined;
}

/** The verdict on the work as it stands, compared with the base once it is committed. Undefined if there is no work. */
export async function verdictOnWork(plain: Job): Promise<WorkVerdict | Uncommitted | undefined> {
  const { repository } = plain;
  const { head, changes, tracked } = await takeSnapshot(repository);
  const dirty = dirtyChanges(plain, changes, changes.length > 0 ? findReports(plain) : []);
  if (dirty.length === 0 && (await isOnDefaultBranch(repository))) return undefined;
  const tree = dirty.length > 0 ? await pendingTree(repository, tracked, dirty) : await treeOf(repository, head);
  // A run now would have to be made again after the commit. An agent that cannot commit gets it at its next stop.
  if (dirty.length > 0 && sayOnce(repository, 'commit', head)) return { paths: dirty.map(({ path }) => path), tree };
  const job = await asAgent(dirty.length > 0 ? plain : await asCiWould(plain), head, tree);

  // A receipt that cannot be read is simply replaced.
  const last = hasReceipt(job.folder) ? await unlessCannotCheck(verifyLastRun(job)) : undefined;
  const receipt = last?.evidence[0]?.receipt;
  if (!last || !receipt || !isThePolicysRun(job.policy, receipt))
    return { ...(await check(job)), isReused: false, tree };
  const { verdict } = last;
  const tested = receipt.porcelain.before.length > 0 ? receipt.pendingTree : receipt.tree;
  const isSameWork = tree === tested && !verdict.findings.some(({ code }) => code === 'receipt-mismatch');
  const mayBeChance = verdict.findings.some(({ code, severity }) => severity === 'error' && BY_CHANCE.includes(code));
  if (hasExtraRuns(job, receipt) && (verdict.claim || (isSameWork && !mayBeChance)))
    return { verdict, isReused: true, tree };
  // What the agent asked for in its own run still holds, and must still be there for `publish`.
  const { fixes, accept } = receipt.declared;
  const declared = isSameWork ? { fixes, accept: [...job.declared.accept, ...accept] } : job.declared;
  return { ...(await check({ ...job, declared })), isReused: false, tree };
}

/** Only an agent calls the hook, so whatever it has accepted is a request. */
async function asAgent(job: Job, head: string, tree: string | undefined): Promise<Job> {
  const accept = await requestsFor(job, head, tree);
  return { ...job, policy: forAgent(job.policy), declared: { fixes: [], accept } };
}

/** Whether that run made the comparison with the base, and the breaks, that this job would make. */
function hasExtraRuns({ base, mutates, policy }: Job, { comparison, trace }: Receipt): boolean {
  if (!base) return true;
  const wantsBreaks = mutates && isMutationOn(policy);
  return comparison?.base === base.commit && (!wantsBreaks || trace !== undefined);
}

/** Against the default branch, and under its rules: an agent cannot get past CI by lowering them. */
async function asCiWould(job: Job): Promise<Job> {
  const {
    repository,
    policy,
    policySource: { path },
  } = job;
  const ref = await defaultBase(repository);
  // A base that cannot be found is left to CI.
  const compared = ref && (await unlessCannotCheck(againstBase(job, ref)));
  if (!ref || !compared) return job;
  const theirs = await unlessCannotCheck(
    readFileAt(repository, ref, path).then((bytes) => bytes && parsePolicy(bytes, path)),
  );
  if (!theirs) return { ...compared, mutates: policy.mutation.local !== false };
  const { rules, mutation, 'accept-from': acceptFrom } = theirs;
  return {
    ...compared,
    mutates: compared.mutates || mutation.local !== false,
    policy: { ...policy, rules, mutation, 'accept-from': acceptFrom },
  };
}
