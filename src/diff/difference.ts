import { groupBy, intersect, subtract } from '../results/lists.ts';
import { allIds, type Results, STATUSES, type Status } from '../results/results.ts';
import { proposeMasks } from './masks.ts';

interface Row {
  id: string;
  status: Status;
}

/** How two runs' results differ. */
export interface Difference {
  onlyInA: Row[];
  onlyInB: Row[];
  changed: { id: string; a: Status; b: Status }[];
  /** Expressions for the policy's `mask`, where names differ only in a part. */
  mask: string[];
  /** Patterns for the policy's `volatile`, for the tests that really differ and do not fail. */
  volatile: string[];
}

export function differenceOf(a: Results, b: Results): Difference {
  const rowsOnlyIn = (one: Results, other: Results): Row[] =>
    STATUSES.flatMap((status) => subtract(one[status], other[status]).map((id) => ({ id, status })));
  const unmatched = groupBy(rowsOnlyIn(b, a), ({ id }) => id);
  const [onlyInA, changed]: [Row[], Difference['changed']] = [[], []];
  for (const { id, status } of rowsOnlyIn(a, b)) {
    const other = unmatched.get(id)?.pop();
    if (other) changed.push({ id, a: status, b: other.status });
    else onlyInA.push({ id, status });
  }
  const onlyInB = [...unmatched.values()].flat();

  // A volatile test still counts when it fails, so no pattern would help there.
  const ids = (rows: Row[]): string[] =>
    rows
      .filter(({ status }) => status !== 'failed')
      .map(({ id }) => id)
      .sort();
  const skipsOnly = changed.filter((row) => row.a !== 'failed' && row.b !== 'failed').map(({ id }) => id);
  const inBoth = subtract(intersect(allIds(a), allIds(b)), skipsOnly);
  const { mask, unpaired } = proposeMasks(ids(onlyInA), ids(onlyInB), inBoth);
  return { onlyInA, onlyInB, changed, mask, volatile: [...new Set([...unpaired, ...skipsOnly])] };
}
