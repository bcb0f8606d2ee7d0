/** What a receipt records of the code that deleted or shortened tests reached. It is enough to judge again. */
import * as z from 'zod';
import { BREAK_KINDS } from './break-kinds.ts';

/** A place that the base's tests reach and this PR's do not, or a break that only the base's notice. */
const lossSchema = z.lazy(() =>
  z.object({
    /** Its number, which is the same in every shard, and those of the blocks around it. */
    site: z.int(),
    around: z.array(z.int()),
    file: z.string(),
    /** The function's name. */
    name: z.string(),
    line: z.int(),
    /** The line's code. */
    code: z.string(),
    outcome: z.enum(['unreached', 'survived']),
    /** Absent for a block that is not reached. */
    break: z.object({ kind: z.enum(BREAK_KINDS), text: z.string() }).optional(),
    /** The base's tests that reach or notice it. Where probes tell only a test's file, all those traced in that file. */
    by: z.array(z.string()),
  }),
);
export type Loss = z.output<typeof lossSchema>;

export const lostChecksSchema = z.lazy(() =>
  z.object({
    /** The base's tests whose work was compared with that of this PR's tests. */
    tests: z.array(z.string()),
    losses: z.array(lossSchema),
    /** Why more may be lost than is shown. */
    problem: z.string().optional(),
    /** In a shard whose tests were all traced: the sites that they reach, and those whose break they do not notice. */
    shard: z.object({ reached: z.array(z.int()), survived: z.array(z.int()) }).optional(),
  }),
);
export type LostChecks = z.output<typeof lostChecksSchema>;

export const NOT_COMPARED: LostChecks = { tests: [], losses: [] };

/** A check that one shard has lost may have moved to another. So nothing is known unless every shard says what it reaches. */
export function mergeLostChecks(shards: readonly (LostChecks | undefined)[]): LostChecks {
  if (shards.length === 1) return shards[0] ?? NOT_COMPARED;
  const all = shards.flatMap((each) => (each?.shard ? { ...each, ...each.shard } : []));
  const problem = shards.find((each) => each?.problem)?.problem;
  if (all.length < shards.length) return { ...NOT_COMPARED, problem };
  const isLostInAll = ({ site, outcome }: Loss): boolean =>
    all.every(
      ({ reached, survived }) => !reached.includes(site) || (outcome === 'survived' && survived.includes(site)),
    );
  return {
    tests: all.flatMap(({ tests }) => tests),
    losses: all.flatMap(({ losses }) => losses).filter(isLostInAll),
    problem,
  };
}
