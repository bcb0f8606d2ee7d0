import { join } from 'node:path';
import * as z from 'zod';
import { isOnDefaultBranch } from '../git/branches.ts';
import { treeOf } from '../git/objects.ts';
import type { Repository } from '../git/repository.ts';
import { pendingTree, takeSnapshot } from '../git/status.ts';
import { CannotCheck } from '../model/errors.ts';
import { formatCommand } from '../model/policy.ts';
import { formatJson, parseJson, type Receipt } from '../model/receipt.ts';
import type { Verdict } from '../model/verdict.ts';
import { hasReceipt } from '../system/evidence-folder.ts';
import { readIfPresent, writeAtomically } from '../system/files.ts';
import { check } from './check.ts';
import type { Judged } from './conclude.ts';
import { dirtyChanges, type Gate } from './gate.ts';
import type { Session } from './session.ts';
import { findReports } from './test-run.ts';
import { verifyLastRun } from './verify.ts';

/** The verdict on the work as it stands, from the last run if that was of this very work. Undefined if there is no work. */
export async function verdictOnWork(session: Session, gate: Gate): Promise<Verdict | undefined> {
  const { repository } = gate;
  const { head, changes, tracked } = await takeSnapshot(repository);
  const dirty = dirtyChanges(gate, changes, changes.length > 0 ? findReports(gate) : []);
  if (dirty.length === 0 && (await isOnDefaultBranch(repository))) return undefined;

  const last = hasReceipt(gate.folder) ? await lastRun(session, gate) : undefined;
  const receipt = last?.evidence[0]?.receipt;
  if (last && receipt && isThePolicysRun(gate, receipt)) {
    if (last.verdict.outcome === 'pass') return last.verdict;
    const work = dirty.length > 0 ? await pendingTree(repository, tracked, dirty) : await treeOf(repository, head);
    const tested = receipt.porcelain.before.length > 0 ? receipt.pendingTree : receipt.tree;
    if (work === tested && !last.verdict.findings.some(({ code }) => code === 'receipt-mismatch')) return last.verdict;
  }
  return (await check(session, gate, { scope: 'whole' }, {})).verdict;
}

/** A receipt that cannot be read is simply replaced. */
async function lastRun(session: Session, gate: Gate): Promise<Judged | undefined> {
  try {
    return await verifyLastRun(session, gate, {});
  } catch (error) {
    if (error instanceof CannotCheck) return undefined;
    throw error;
  }
}

/** A run of some other command, such as one test picked by hand, does not show that the work is done. */
function isThePolicysRun({ policy }: Gate, { command, overridden }: Receipt): boolean {
  if (!policy.command) return true;
  return formatCommand(command) === formatCommand(policy.command) && !overridden.includes('report');
}

const MOST_SESSIONS = 20;
const blocksSchema = z.array(z.tuple([z.string(), z.int()]));

/** Keeps count of the blocks in a row in each agent session. `update` gives the new count from the old. */
export function countBlocks(repository: Repository, agentSession: string, update: (blocks: number) => number): void {
  const path = join(repository.stateDir, 'hook-blocks.json');
  const counts = new Map(parseJson(String(readIfPresent(path)), blocksSchema));
  const before = counts.get(agentSession) ?? 0;
  const after = update(before);
  if (after === before) return;
  counts.delete(agentSession);
  if (after > 0) counts.set(agentSession, after);
  writeAtomically(path, formatJson([...counts].slice(-MOST_SESSIONS)));
}
