import type { Run } from '../evidence/shards.ts';
import { ifAny, type Observation } from '../findings/finding.ts';
import { subtract } from '../results/lists.ts';
import { type View, viewResults } from '../results/masks.ts';
import {
  countResults,
  forEachRow,
  formatCounts,
  noResults,
  type Results,
  resultsDigest,
  skippedLines,
} from '../results/results.ts';
import { plural } from '../text/wording.ts';
import { type Claim, type Digest, RUN_AND_PUBLISH } from './claim.ts';
import { formatRanges, toRanges } from './ranges.ts';

/** A claim that was made before the ids, `volatile` or `mask` changed is held against the results as they were seen then. */
export function claimedResultsInAnyView(claim: Claim, run: Run, earlier: readonly View[]): Observation[] {
  const holds = (found: Observation[]): boolean => found.every(({ code }) => code !== 'claim-mismatch');
  const today = claimedResults(claim, run.results, run.resultsSha256);
  if (holds(today)) return today;
  for (const view of earlier) {
    const results = viewResults(run.unmasked, view);
    if (results === run.results) continue;
    const then = claimedResults(claim, results, resultsDigest(results));
    if (holds(then)) return then;
  }
  return today;
}

/** Holds the claim's counts, skips and digest against this run's results. */
export function claimedResults(claim: Claim, results: Results, sha256: string): Observation[] {
  const isSame = claim.results.sha256 === sha256;
  const authors = isSame ? results : withClaimedSkips(results, claim);
  const claimed = formatCounts(claim.tests);
  const digestHolds = isSame || resultsDigest(authors) === claim.results.sha256;
  const skipsHold = !claim.skipped || formatRanges(claim.skipped) === formatRanges(toRanges(skippedLines(authors)));
  const countsHold = claimed === formatCounts(countResults(authors));
  if (digestHolds && skipsHold && countsHold) return differingSkips(authors, results);

  const fix = `${RUN_AND_PUBLISH} If they still differ, \`receipt-check diff\` names the tests.`;
  const observed = formatCounts(countResults(results));
  const mismatch = (message: string, facts = { claimed, observed }): Observation[] => [
    { code: 'claim-mismatch', message, facts, fix },
  ];
  if (claimed !== observed) return mismatch('The claimed counts are not those of this run.');
  if (isSame) return mismatch('The claimed "skipped" line does not give the tests that were skipped.');
  const digests = { claimed: claim.results.sha256, observed: sha256 };
  return mismatch('The claimed results digest is not that of this run, although the counts agree.', digests);
}

/** The author's results as they would be if they differed from ours in nothing but what was skipped. */
function withClaimedSkips(results: Results, { skipped = [] }: Claim): Results {
  const rebuilt = noResults();
  let [line, next] = [0, 0];
  forEachRow(results, (_status, id) => {
    const [first, last] = skipped[next] ?? [Number.POSITIVE_INFINITY];
    rebuilt[++line >= first ? 'skipped' : 'passed'].push(id);
    if (line === last) next++;
  });
  return rebuilt;
}

function differingSkips(authors: Results, ours: Results): Observation[] {
  const unconfirmed = subtract(ours.skipped, authors.skipped);
  const skippedByAuthor = subtract(authors.skipped, ours.skipped);
  return ifAny(
    {
      code: 'claim-unconfirmed',
      message: `${plural(unconfirmed.length, 'test')} passed for the author but did not run here.`,
      tests: unconfirmed,
      fix: 'Give this machine what they need to run, or list them under `volatile`.',
    },
    {
      code: 'skipped-by-author',
      message: `${plural(skippedByAuthor.length, 'test')} passed here but did not run for the author.`,
      tests: skippedByAuthor,
      fix: 'Nothing is needed. To quiet this, list them under `volatile`.',
    },
  );
}

/** A right commit id beside a wrong tree id is a false statement, though the claim is current. */
export function claimedTree(claim: Claim, head: string, tree: string): Observation[] {
  if (claim.head !== head || !claim.tree || claim.tree === tree) return [];
  const message = 'The claimed tree is not the tree of the claimed commit.';
  const facts = { claimed: claim.tree, observed: tree };
  return [{ code: 'claim-mismatch', message, facts, fix: RUN_AND_PUBLISH }];
}

export function filesLeftOut(claim: Claim, required: readonly Digest[]): Observation[] {
  const paths = (digests: readonly Digest[]): string[] => digests.map(({ path }) => path);
  const items = subtract(paths(required), paths(claim.files));
  return ifAny({
    code: 'claim-mismatch',
    message: `The claim leaves out ${plural(items.length, 'file')} that the policy's "files" requires.`,
    items,
    fix: RUN_AND_PUBLISH,
  });
}
