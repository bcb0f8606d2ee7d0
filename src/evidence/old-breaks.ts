/** Receipts from before the trace have `mutation`: a list of runs, each with some whole functions broken. */
import * as z from 'zod';
import { objectIdSchema } from '../git/objects.ts';
import type { BreakRecord, FunctionRecord, TraceRecord } from './trace.ts';

export const mutationSchema = z.lazy(() =>
  z.object({
    base: objectIdSchema,
    writesTests: z.boolean(),
    functions: z.array(
      z.object({
        file: z.string(),
        line: z.int(),
        name: z.string(),
        reason: z.enum(['new', 'changed', 'named']),
        package: z.string(),
        returns: z.object({ nothing: z.string().optional(), constant: z.string().optional() }),
      }),
    ),
    unread: z.array(z.object({ path: z.string(), why: z.string() })),
    trials: z.array(
      z.object({
        /** `no-source` took away the source of the functions' package, to see whether the tests use it. */
        break: z.enum(['nothing', 'constant', 'no-source']),
        /** Places in `functions`. */
        functions: z.array(z.int()),
        tests: z.enum(['head', 'base']),
        outcome: z.enum(['noticed', 'survived', 'not-tried']),
        by: z.array(z.string()).optional(),
        problem: z.string().optional(),
        isFocused: z.boolean().optional(),
        durationMs: z.number(),
      }),
    ),
    isOverBudget: z.boolean(),
    focusProblem: z.string().optional(),
  }),
);
type Mutation = z.output<typeof mutationSchema>;
type Trial = Mutation['trials'][number];

/** The same facts as a trace in which each function is one block. `shards` has this record and those of the other shards. */
export function asTrace(
  { base, writesTests, functions, unread, trials }: Mutation,
  shards: readonly Mutation[],
): TraceRecord {
  const noticed = shards.flatMap((shard) => shard.trials).filter(({ outcome }) => outcome === 'noticed');
  const records = functions.map(({ file, line, name, reason, package: folder, returns }, index): FunctionRecord => {
    const own = trials.filter((trial) => trial.functions.includes(index));
    const isSourceUsed =
      reason === 'named' ||
      noticed.some((trial) => trial.functions.every((each) => functions[each]?.package === folder));
    const isUnseen = !isSourceUsed && own.some((trial) => trial.break === 'no-source' && trial.outcome === 'survived');
    const breaks = (['nothing', 'constant'] as const).flatMap((kind): BreakRecord[] => {
      const [text, ofKind] = [returns[kind], own.filter((trial) => trial.break === kind)];
      return text === undefined
        ? []
        : [{ kind, line, text, reports: ['survived'], ...outcomeOf(ofKind, isSourceUsed) }];
    });
    const problem = own.findLast((trial) => trial.problem)?.problem ?? 'it did not fit in the budget';
    const body = { line, text: '', reach: isUnseen ? ('unseen' as const) : ('unknown' as const), problem, breaks };
    return { file, line, name, reason, blocks: [body] };
  });
  const durationMs = trials.reduce((sum, trial) => sum + trial.durationMs, 0);
  return { base, writesTests, functions: records, unread, runs: trials.length, durationMs };
}

function outcomeOf(trials: Trial[], isSourceUsed: boolean): Pick<BreakRecord, 'outcome' | 'by' | 'noticedAtBase'> {
  // A failure points to a function only if it was broken alone.
  const notices = (tests: Trial['tests']): Trial[] =>
    trials.filter((trial) => trial.tests === tests && trial.outcome === 'noticed' && trial.functions.length === 1);
  const [[notice], [first, second]] = [notices('head'), notices('base')];
  if (notice) return { outcome: 'noticed', by: notice.by };
  if (!isSourceUsed || !trials.some(({ tests, outcome }) => tests === 'head' && outcome === 'survived'))
    return { outcome: 'not-tried' };
  const inBoth = first?.by?.filter((id) => second?.by?.includes(id)) ?? [];
  const isConfirmed = second && (inBoth.length > 0 || (!first?.by && !second.by));
  return { outcome: 'survived', noticedAtBase: isConfirmed ? inBoth : undefined };
}
