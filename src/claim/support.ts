import type { Checkout } from '../checkout/describe.ts';
import type { Evidence } from '../evidence/evidence.ts';
import { resultsPath } from '../evidence/paths.ts';
import type { Run } from '../evidence/shards.ts';
import type { Declared } from '../findings/acceptance.ts';
import { idMasker } from '../results/masks.ts';
import { allIds, countResults, findTest, type Results, skippedLines } from '../results/results.ts';
import { spellingsOf } from '../results/spellings.ts';
import type { Claim } from './claim.ts';
import type { Claims } from './gather.ts';
import { toRanges } from './ranges.ts';

type Tests = Pick<Evidence, 'results' | 'unmasked'>;

/** What the author says beyond the results: the flags, and the lines of a claim that is not stale. */
export function whatTheAuthorSays(flags: Declared, body: Claims | undefined, { results, unmasked }: Tests): Declared {
  const claim = body?.standing === 'stale' ? undefined : body?.claim;
  const lines = [...(body?.second?.accept ?? []), ...(claim?.accept ?? []), ...flags.accept];
  // Of two lines for the same thing the later counts, so a flag replaces the claim's reason.
  const accept = new Map(lines.map((line) => [`${line.code} ${line.scope ?? ''}`, line]));
  const named = flags.fixes.flatMap((part) => findTest(results, part) ?? []);
  const claimed = body?.checked ? [claim, body.second].flatMap((each) => each?.fixes ?? []) : [];
  const fixes = [
    ...named,
    ...claimed.map((id) => (unmasked && !findTest(results, id) ? asNamedToday(id, unmasked) : id)),
  ];
  return { fixes: [...new Set(fixes)], accept: [...accept.values()] };
}

/** A claim from an earlier release has that release's id for the test. */
function asNamedToday(id: string, unmasked: Results): string {
  const test = allIds(unmasked).find((each) => spellingsOf(each).includes(id));
  return test ? idMasker([])(test) : id;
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
