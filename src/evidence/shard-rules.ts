import type { Observation } from '../findings/finding.ts';
import { groupBy, subtract } from '../results/lists.ts';
import { plural } from '../text/wording.ts';
import type { Evidence } from './evidence.ts';

/** What keeps these folders from being all the shards of one run, each given once. */
export function shardProblems(evidence: readonly Evidence[]): string[] {
  const receipts = evidence.map(({ receipt }) => receipt);
  const totals = new Set(receipts.map(({ shard }) => shard?.total));
  if (totals.size > 1) return ['the folders disagree on the number of shards'];
  const [total] = totals;
  if (total === undefined)
    return receipts.length > 1 ? [`${receipts.length} folders were given, and they are not shards`] : [];
  const given = receipts.map(({ shard }) => `${shard?.index}/${total}`);
  const wanted = Array.from({ length: total }, (_, index) => `${index + 1}/${total}`);
  const labels = [
    ...subtract(wanted, given).map((shard) => `shard ${shard} is missing`),
    ...subtract(given, wanted).map((shard) => `shard ${shard} is doubled`),
  ];
  const twins = overlaps(evidence).filter(({ isWhole }) => isWhole);
  return labels.length > 0
    ? labels
    : twins.map(({ shards }) => `${shards} ran the same tests, so others may not have run`);
}

/** Tests in different files may share an id, so shards that share only some are a guess. */
export function shardsOverlap(evidence: readonly Evidence[]): Observation[] {
  return overlaps(evidence)
    .filter(({ isWhole }) => !isWhole)
    .map(({ shards, tests }) => ({
      code: 'count-mismatch',
      message: `${plural(tests.length, 'test')} ran in both of ${shards}, so others may not have run.`,
      tests,
      fix: 'Check that each shard picks its own tests. If these only share a name, nothing is needed.',
    }));
}

/** The pairs of shards that have at least half of the smaller one's tests in common. */
function overlaps(evidence: readonly Evidence[]): { shards: string; tests: string[]; isWhole: boolean }[] {
  const ran = evidence.flatMap(({ receipt: { shard }, results }) =>
    shard ? [{ index: shard.index, ids: new Set([...results.passed, ...results.failed]) }] : [],
  );
  const firstIn = new Map<string, { index: number; ids: Set<string> }>();
  return ran.flatMap(({ index, ids }) => {
    const shared = groupBy(
      [...ids].filter((id) => firstIn.has(id)),
      (id) => String(firstIn.get(id)?.index),
    );
    for (const id of ids) if (!firstIn.has(id)) firstIn.set(id, { index, ids });
    return [...shared].flatMap(([other, tests]) => {
      const sizes = [ids.size, firstIn.get(tests[0] ?? '')?.ids.size ?? 0];
      const isWhole = tests.length === Math.max(...sizes);
      return tests.length * 2 >= Math.min(...sizes) ? [{ shards: `shards ${other} and ${index}`, tests, isWhole }] : [];
    });
  });
}
