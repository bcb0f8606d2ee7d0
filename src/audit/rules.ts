import { ifAny, type Observation } from '../findings/finding.ts';
import type { Protection, Push } from '../github/repository.ts';
import type { LedgerEntry } from '../ledger/entry.ts';
import { formatDuration } from '../text/duration.ts';
import { plural, shortId } from '../text/wording.ts';
import type { AuditedPull, AuditSettings } from './report.ts';

export interface Stall {
  pull: AuditedPull;
  since: number;
}

/** The open PRs whose gate has been pending or absent for too long, oldest first. */
export function findStalls(open: readonly AuditedPull[], { stalledAfterMs }: AuditSettings, now: number): Stall[] {
  return open
    .flatMap((pull) => {
      const pending = pull.gate.filter(({ state }) => state === 'pending').map(({ since }) => since);
      const since = pull.gate.length === 0 ? pull.pushedAt : Math.min(...pending);
      return now - since > stalledAfterMs ? [{ pull, since }] : [];
    })
    .sort((a, b) => a.since - b.since || a.pull.number - b.pull.number);
}

/** The stalled PRs that a dispatch may run and has not been tried on, oldest first. A dispatch leaves a status on the head. */
export function dispatchable(stalls: readonly Stall[], triedHeads: ReadonlySet<string>): AuditedPull[] {
  // A bot's PR may need approval, and with a conflict there is no waiting run to show it.
  const mayNeedApproval = (pull: AuditedPull): boolean =>
    pull.isFork || (pull.isByBot && pull.hasConflicts && pull.gate.length === 0);
  return stalls
    .map(({ pull }) => pull)
    .filter((pull) => !mayNeedApproval(pull) && !triedHeads.has(pull.head))
    .filter(({ gate }) => !gate.some(({ kind }) => kind === 'status'));
}

export function gateStalled(stalls: readonly Stall[], settings: AuditSettings): Observation[] {
  const items = stalls.map(describeStall);
  const message = `The check "${settings.check}" has not finished within ${formatDuration(settings.stalledAfterMs)} on ${plural(items.length, 'open PR')}.`;
  return ifAny({
    code: 'gate-stalled',
    message,
    items,
    fix: 'Resolve the conflict, approve the run, or start the workflow by hand with the number of the PR.',
  });
}

function describeStall({ pull: { number, gate, hasConflicts, isFork }, since }: Stall): string {
  if (gate.length > 0) return `#${number} pending since ${minuteOf(since)}`;
  const line = `#${number} not started since ${minuteOf(since)}`;
  if (hasConflicts) return `${line}: a merge conflict keeps it from starting`;
  return isFork ? `${line}: from a fork, so it may need approval` : line;
}

function minuteOf(time: number): string {
  return `${new Date(time).toISOString().slice(0, 16)}Z`;
}

export function gateBypassed(merged: readonly AuditedPull[]): Observation[] {
  const items = merged.flatMap(({ number, head, gate }) => {
    const start = `#${number} at ${shortId(head)}: the gate`;
    if (gate.length === 0) return `${start} had not run`;
    const unmet = gate.find(({ state }) => state !== 'passed');
    if (!unmet) return [];
    return `${start} ${unmet.state === 'pending' ? 'was still running' : 'had not passed'}`;
  });
  const fix =
    'Check that code by hand, and find out who may bypass the required check. This clears once the merges are older than the look-back.';
  return ifAny({
    code: 'gate-bypassed',
    message: `The gate had not passed on the head of ${plural(items.length, 'merged PR')}.`,
    items,
    fix,
  });
}

/** The pushes that should have a ledger entry by now. `entered` are all the commits that have one. */
export function pushesDue(
  pushes: readonly Push[],
  entered: ReadonlySet<string>,
  { stalledAfterMs }: AuditSettings,
  now: number,
): Push[] {
  const withEntry = pushes.filter(({ commit }) => entered.has(commit));
  // If every entry is for one of these pushes, the ledger began with the first of them. Earlier pushes need none.
  const isAllInView = entered.size > 0 && new Set(withEntry.map(({ commit }) => commit)).size === entered.size;
  const began = isAllInView ? withEntry.reduce((first, { time }) => Math.min(first, time), now) : 0;
  return pushes.filter(({ commit, time }) => time >= began && (entered.has(commit) || now - time > stalledAfterMs));
}

export function ledgerGaps(pushes: readonly Push[], entries: readonly LedgerEntry[]): Observation[] {
  const entered = new Set(entries.map(({ commit }) => commit));
  const missing = pushes
    .filter(({ commit }) => !entered.has(commit))
    .map(({ commit, time }) => `${commit} pushed ${minuteOf(time)}`);
  const damaged = entries.flatMap(({ commit, problems }) =>
    problems.length > 0 ? [`${commit}: ${problems.join('; ')}`] : [],
  );
  return ifAny(
    {
      code: 'ledger-missing',
      message: `The ledger has no entry for ${plural(missing.length, 'push', 'pushes')}.`,
      items: missing,
      fix: 'Run the `push` workflow again for each, and check that it has `ledger: true` and `contents: write`.',
    },
    {
      code: 'ledger-mismatch',
      message: `The digests do not hold in ${plural(damaged.length, 'ledger entry', 'ledger entries')}.`,
      items: damaged,
      fix: 'Find out who rewrote these refs. `receipt-check log COMMIT` shows each entry.',
    },
  );
}

export function gateNotRequired(
  { checks, workflows, isComplete }: Protection,
  settings: AuditSettings,
  branch: string,
): Observation[] {
  const isRequired =
    checks.some((check) => check.toLowerCase() === settings.check.toLowerCase()) ||
    workflows.some((path) => path.endsWith(`/${settings.workflow}`));
  if (isRequired) return [];
  return [
    isComplete
      ? {
          code: 'gate-not-required',
          message: `The check "${settings.check}" is not required on ${branch}, so a PR can merge without it.`,
          facts: { required: checks.join(', ') || 'nothing' },
          fix: "Add it to the branch's required status checks, in a ruleset or in branch protection.",
        }
      : {
          code: 'protection-unknown',
          message: `The token cannot see whether the check "${settings.check}" is required on ${branch}.`,
          fix: 'Give it `contents: read`, and `administration: read` for classic branch protection. Or set `protection-unknown: warning` under `rules`.',
        },
  ];
}
