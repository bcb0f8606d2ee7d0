import type { Highlights } from '../reports/highlights.ts';
import type { Results } from '../results/results.ts';
import type { ExtraRunKind, Receipt } from './receipt.ts';

/** One evidence folder, just recorded or read back from disk. Nothing changes it afterwards. */
export type Evidence = Readonly<{
  /** Recorded just now, left by the last run in this checkout, or read from a folder that was named. */
  origin: 'this-run' | 'last-run' | 'folder';
  /** Absolute. */
  folder: string;
  receipt: Readonly<Receipt>;
  results: Results;
  /** The results before `mask` and `volatile`, if those changed them. */
  unmasked?: Results | undefined;
  /** The results of the extra runs. */
  extra: Partial<Record<ExtraRunKind, Results>>;
  highlights: Highlights;
  /** How the base's tests failed on the PR's code, and which of them passed when they ran again. */
  baseTests?: Pick<Highlights, 'failures' | 'flaky'> | undefined;
  /** Each way in which the bytes in the folder differ from the receipt. */
  damage: readonly string[];
}>;

export function durationOf({ receipt }: Pick<Evidence, 'receipt'>): number {
  return Date.parse(receipt.finishedAt) - Date.parse(receipt.startedAt);
}
