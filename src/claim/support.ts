import type { Checkout } from '../checkout/describe.ts';
import { resultsPath } from '../evidence/paths.ts';
import type { Run } from '../evidence/shards.ts';
import type { Declared } from '../findings/acceptance.ts';
import { countResults, findTest, type Results, skippedLines } from '../results/results.ts';
import type { Claim } from './claim.ts';
import type { Claims } from './gather.ts';
import { toRanges } from './ranges.ts';

/** What the author says beyond the results: the flags, and the lines of a claim that is not stale. */
export function whatTheAuthorSays(flags: Declared, body: Claims | undefined, results: Results): Declared {
  const claim = body?.standing === 'stale' ? undefined : body?.claim;
  const lines = [...(body?.second?.accept ?? []), ...(claim?.accept ?? []), ...flags.accept];
  // Of two lines for the same thing the later counts, so a flag replaces the claim's reason.
  const accept = new Map(lines.map((line) => [`${line.code} ${line.scope ?? ''}`, line]));
  const named = flags.fixes.flatMap((part) => findTest(results, part) ?? []);
  const claimed = body?.checked ? [claim, body.second].flatMap((each) => each?.fixes ?? []) : [];
  return { fixes: [...new Set([...named, ...claimed])], accept: [...accept.values()] };
}

/** The claim that a good run supports. `gate` is the policy's name. */
export function supportedClaim(run: Run, { head, tree }: Checkout, gate: string | undefined, said: Declared): Claim {
  return {
    head,
    tree,
    tests: countResults(run.results),
    skipped: toRanges(skippedLines(run.results)),
    results: { path: resultsPath(gate), sha256: run.resultsSha256 },
    files: run.required,
    ...said,
  };
}
