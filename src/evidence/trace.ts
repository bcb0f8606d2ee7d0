/** What a receipt records of each changed block: what reached it, and what came of its breaks. It is enough to judge again. */
import * as z from 'zod';
import { objectIdSchema } from '../git/objects.ts';
import { BREAK_KINDS } from './break-kinds.ts';
import { lostChecksSchema } from './lost-checks.ts';

const breakSchema = z.lazy(() =>
  z.object({
    kind: z.enum(BREAK_KINDS),
    line: z.int(),
    /** The value that is returned, the condition, the statement or the old expression. */
    text: z.string(),
    /** The line that holds a condition or an expression. */
    code: z.string().optional(),
    /** It forces one clause of a condition, or one arm of a choice between values. */
    isPartial: z.boolean().optional(),
    /** `unreached`: it would change nothing in any test. With no `problem`, `not-tried` means that it was not needed. */
    outcome: z.enum(['noticed', 'survived', 'unreached', 'not-tried']),
    /** The first tests that noticed it. A run that hung or crashed has none. */
    by: z.array(z.string()).optional(),
    problem: z.string().optional(),
    /** The same as `by`, for the base's tests. They are tried only if this PR's do not notice. */
    noticedAtBase: z.array(z.string()).optional(),
    /** The outcomes that are worth a finding. */
    reports: z.array(z.enum(['survived', 'unreached'])),
  }),
);
export type BreakRecord = z.output<typeof breakSchema>;

const blockSchema = z.lazy(() =>
  z.object({
    line: z.int(),
    /** The line's code. */
    text: z.string(),
    /** `unseen`: the tests load none of its package's source. `unknown`: the trace does not say, for the `problem` given. */
    reach: z.enum(['reached', 'unreached', 'unseen', 'unknown']),
    /** The first tests, or test files, that reach it. */
    tests: z.array(z.string()).optional(),
    problem: z.string().optional(),
    /** The place, among its function's blocks, of the nearest one around it. */
    within: z.int().optional(),
    /** Its text changes and its logic does not, so it is counted and never reported. */
    isOnlyTouched: z.boolean().optional(),
    /** It only gives up, refuses or recovers, is a function of one plain statement, or is old with one step edited. */
    isSlight: z.boolean().optional(),
    breaks: z.array(breakSchema),
  }),
);
export type BlockRecord = z.output<typeof blockSchema>;

const functionSchema = z.lazy(() =>
  z.object({
    file: z.string(),
    line: z.int(),
    name: z.string(),
    /**
     * The PR adds it, gives a short one a new branch, changes its logic and names it in new test lines, changes it otherwise,
     * or only takes away test lines that name it.
     */
    reason: z.enum(['new', 'branched', 'reworked', 'changed', 'named']),
    /** The first is its whole body. */
    blocks: z.tuple([blockSchema], blockSchema),
  }),
);
export type FunctionRecord = z.output<typeof functionSchema>;

export const traceSchema = z.lazy(() =>
  z.object({
    /** The merge base. */
    base: objectIdSchema,
    /** The PR adds lines to tests that the command runs. */
    writesTests: z.boolean(),
    /** They may be for something other than these functions, such as a table, a template or old code. */
    hasOtherSubject: z.boolean().optional(),
    /** The PR's title says that it is a speed-up or a refactoring. */
    isUpkeep: z.boolean().optional(),
    /** The first tests that fail with probes in the code and no break on. They notice nothing. */
    discounted: z.array(z.string()).optional(),
    functions: z.array(functionSchema),
    lost: lostChecksSchema.optional(),
    /** Changed code whose functions could not be found. */
    unread: z.array(z.object({ path: z.string(), line: z.int().optional(), why: z.string() })),
    runs: z.int(),
    durationMs: z.number(),
  }),
);
export type TraceRecord = z.output<typeof traceSchema>;
