import type { Verdict } from '../check/verdict.ts';
import { durationOf } from '../evidence/evidence.ts';
import { formatDuration } from '../text/duration.ts';

/** The time of all the runs, against that of the tests alone. */
export function describeCost({ receipts }: Verdict): string | undefined {
  const sum = (times: number[]): number => times.reduce((all, each) => all + each, 0);
  const plain = sum(receipts.map((receipt) => durationOf({ receipt })));
  const extra = sum(receipts.map(({ extraMs = 0 }) => extraMs));
  const times = 1 + extra / plain;
  if (!Number.isFinite(times) || times < 1.05) return undefined;
  return `${formatDuration(plain + extra)}, ${times.toFixed(times < 10 ? 1 : 0)} times a plain run`;
}
