import { listIgnored } from '../git/status.ts';
import type { Checkout, Evidence } from '../model/evidence.ts';
import { hasError } from '../model/finding.ts';
import { subtract } from '../model/results.ts';
import type { Facts } from '../rules/facts.ts';
import { judgeRun, whatTheAuthorSays } from '../rules/judge.ts';
import { unite } from '../rules/union.ts';
import { sealEvidence } from '../system/evidence-folder.ts';
import type { ResultsCache } from '../system/results-cache.ts';
import { gatherBody } from './body.ts';
import { type Against, conclude, type Judged, resolveFixes } from './conclude.ts';
import type { Gate } from './gate.ts';
import { addFiles, type RecordOptions, record } from './record.ts';
import type { Session } from './session.ts';

export interface CheckOptions extends RecordOptions {
  scope: Facts['scope'];
  cache?: ResultsCache | undefined;
}

/** A full check: record, then verify. With the scope `record`, the judging stops at the run itself. */
export async function check(session: Session, gate: Gate, options: CheckOptions, against: Against): Promise<Judged> {
  const ignoredBefore = against.base ? await listIgnored(gate.repository) : [];
  const { evidence, tracked } = await record(session, gate, options);
  const { receipt } = evidence;
  const checkout: Checkout = { head: receipt.head, tree: receipt.tree, changes: [] };
  const { declared = { fixes: [], accept: [] } } = against;
  receipt.declared = declared;

  // The body is read only now, so that a claim published during the run counts, and again if extra runs take time.
  let text = await against.readBody?.();
  const union = unite([evidence], gate.policy);
  if (!hasError(judgeRun({ ...gate, evidence: [evidence], union, checkout, scope: options.scope }))) {
    const body = text && (await gatherBody(gate, text, { union, checkout, tracked, base: against.base }));
    // Untracked files that the body claims are hashed while they are the main run's.
    const claimed = [...(body?.files ?? [])].filter(([path, file]) => typeof file === 'object' && !tracked.has(path));
    addFiles(
      gate,
      receipt,
      claimed.map(([path]) => path),
    );
    if (!options.shard) receipt.declared = { ...declared, fixes: fixesOrSeal(evidence, declared.fixes) };
    if (against.base) {
      const { fixes } = whatTheAuthorSays({ declared, body });
      const { compare } = await import('./compare.ts');
      const built = subtract(await listIgnored(gate.repository), ignoredBefore).filter(
        (path) => !path.startsWith('.receipt'),
      );
      if (await compare(session, gate, evidence, { base: against.base, fixes, cache: options.cache, built }))
        text = undefined;
    }
  } else if (against.base)
    session.note('The tests were not compared with the base: that takes a good run on a clean tree.');
  sealEvidence(evidence);
  const known = text;
  const readBody = known ? () => Promise.resolve(known) : against.readBody;
  return conclude(gate, [evidence], { checkout, tracked, scope: options.scope }, { ...against, readBody });
}

/** A mistyped `--fixes` must not cost the run: the receipt is written without it, and `verify --fixes` can add it. */
function fixesOrSeal(evidence: Evidence, parts: readonly string[]): string[] {
  try {
    return resolveFixes(parts, evidence.results);
  } catch (error) {
    sealEvidence({
      ...evidence,
      receipt: { ...evidence.receipt, declared: { ...evidence.receipt.declared, fixes: [] } },
    });
    throw error;
  }
}
