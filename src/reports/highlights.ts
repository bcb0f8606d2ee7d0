import * as z from 'zod';
import { describeFailure, type Locate } from './failure.ts';
import type { ReportRow } from './format.ts';

const failureSchema = z.object({
  id: z.string(),
  message: z.string(),
  file: z.string().optional(),
  line: z.int().optional(),
});

export type Failure = z.output<typeof failureSchema>;

/** What is worth showing from the reports. It never affects the verdict, and holds log text, so the receipt lacks it. */
export const highlightsSchema = z.object({
  failures: z.array(failureSchema),
  flaky: z.array(z.string()),
});

export type Highlights = z.output<typeof highlightsSchema>;

export function noHighlights(): Highlights {
  return { failures: [], flaky: [] };
}

const KEPT_FAILURES = 50;
export const KEPT_FLAKY = 100;

/** How many more failures will be kept with their text. */
export function roomForFailures({ failures }: Highlights): number {
  return KEPT_FAILURES - failures.length;
}

/** Keeps what is worth showing of one row. `id` is its id as the results have it. */
export function highlight(highlights: Highlights, id: string, row: ReportRow, locate: Locate): void {
  const { failures, flaky } = highlights;
  const { status } = row;
  if (status === 'failed' && roomForFailures(highlights) > 0)
    failures.push(describeFailure(id, row.failure?.(), locate));
  if (status === 'passed' && row.isFlaky && flaky.length < KEPT_FLAKY) flaky.push(id);
}

/** The highlights of several shards as one. */
export function mergeHighlights(all: readonly Highlights[]): Highlights {
  return {
    failures: all.flatMap((each) => each.failures),
    flaky: all.flatMap((each) => each.flaky),
  };
}
