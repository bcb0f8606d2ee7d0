import * as z from 'zod';
import { objectIdSchema } from '../git/objects.ts';
import { STATUSES } from '../results/results.ts';

/** What further runs showed of the tests that failed in the main run. A key is left out where nothing is known. */
export const blameSchema = z.lazy(() =>
  z.object({
    /** The merge base, if there was one. */
    base: objectIdSchema.optional(),
    /** Why a run that was needed gave no answer. */
    problem: z.string().optional(),
    tests: z.array(
      z.object({
        id: z.string(),
        /** The PR adds or edits it, or edits test code that it may use. */
        isEdited: z.boolean().optional(),
        /** How it did when it ran again with only the other failed tests, and with the whole suite. */
        alone: z.enum(STATUSES).optional(),
        again: z.enum(STATUSES).optional(),
        atBase: z.enum([...STATUSES, 'absent']).optional(),
      }),
    ),
  }),
);
export type Blame = z.output<typeof blameSchema>;
export type FailedTest = Blame['tests'][number];
