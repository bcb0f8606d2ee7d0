import * as z from 'zod';
import type { Declared } from '../findings/acceptance.ts';
import { FINDING_CODES } from '../findings/codes.ts';
import { objectIdSchema } from '../git/objects.ts';
import { STOP_CAUSES } from '../os/command.ts';
import type { Policy } from '../policy/policy.ts';
import { isDefaultTestFiles } from '../policy/test-files.ts';
import { formatCommand } from '../text/command-line.ts';
import { CannotCheck } from '../text/errors.ts';
import { parseJson } from '../text/json.ts';
import { blameSchema } from './blame.ts';
import { mutationSchema } from './old-breaks.ts';
import { artifactReadingSchema, probeReadingSchema } from './readings.ts';
import { traceSchema } from './trace.ts';

export const sha256Schema = z.string().regex(/^[0-9a-f]{64}$/);
export const countsSchema = z.object({ passed: z.int(), failed: z.int(), skipped: z.int() });
const strings = z.array(z.string());

export const fileSchema = z.object({ path: z.string(), sha256: sha256Schema, bytes: z.int() });

const MAX_SHARDS = 10_000;
const shardSchema = z
  .object({ index: z.int().min(1), total: z.int().max(MAX_SHARDS) })
  .refine(({ index, total }) => index <= total, 'expected I/N with I from 1 to N');
export type Shard = z.output<typeof shardSchema>;

export const shardTextSchema = z
  .string()
  .regex(/^[1-9]\d*\/[1-9]\d*$/, 'expected I/N with I from 1 to N, such as 2/4')
  .transform((text) => ({ index: Number(text.split('/')[0]), total: Number(text.split('/')[1]) }))
  .pipe(shardSchema);

const affectedSchema = z.lazy(() =>
  z.object({
    /** The packages whose tests the task runner said that it would run. */
    packages: strings,
    /** Those that it left out, although the PR changes their code. */
    missed: strings,
    /** It said that there are none, and the command runs no other tests. So no report was due. */
    isNone: z.boolean(),
  }),
);
export type Affected = z.output<typeof affectedSchema>;

const reportsSchema = z.lazy(() =>
  z.object({
    /** The reports that this run wrote. */
    paths: strings,
    unreadable: z.array(z.object({ path: z.string(), reason: z.string() })),
    /** Reports that declare more tests than they hold. */
    short: z.array(z.object({ path: z.string(), declared: z.number(), held: z.int() })),
    /** Matches that do not count. */
    passedOver: z.array(z.object({ path: z.string(), reason: z.string() })),
    /** Reports that are older than the run, with their own time, or that say that they come from a cache. */
    replayed: z.array(z.object({ path: z.string(), written: z.string().optional() })).optional(),
    /** The test tasks that the command's output says were answered from a cache. */
    cachedTasks: strings.optional(),
    /** Such tasks in packages that the PR does not touch, where a replay is as good as a run. */
    reusedTasks: strings.optional(),
    /** Only if the command runs just the packages that a change affects. */
    affected: affectedSchema.optional(),
    /** Only in older receipts: reports that were there before the run, and not after. */
    notRewritten: strings.optional(),
  }),
);
export type Reports = z.output<typeof reportsSchema>;

const exitShape = {
  exitCode: z.int().nullable(),
  /** Why there is no exit code: a signal, the time-out, or a program that could not start. */
  stopped: z.string().nullable(),
  stoppedBy: z.enum(STOP_CAUSES).optional(),
};

const checkRunSchema = z.object({ name: z.string(), command: z.string(), ...exitShape });
export type CheckRun = z.output<typeof checkRunSchema>;

/** The base as it is; the base's test files on the PR's code; the PR's test files, or a few, on the base's code. */
export const EXTRA_RUNS = ['base', 'base-tests', 'base-code', 'edited-tests'] as const;
export type ExtraRunKind = (typeof EXTRA_RUNS)[number];

const extraRunSchema = z.lazy(() =>
  z.object({
    kind: z.enum(EXTRA_RUNS),
    /** `reused` is for a tree that another run has just tested. */
    source: z.enum(['run', 'cache', 'reused']),
    durationMs: z.number(),
    /** Why it gave no results. */
    problem: z.string().optional(),
    /** Only in older receipts: the tasks that a cache answered for, if it wrote no report. */
    cachedTasks: strings.optional(),
    /** It could not be made or believed: it was refused, disturbed or killed. */
    isUnsound: z.boolean().optional(),
    /** The digest of `<kind>.txt` in the evidence folder. */
    sha256: sha256Schema.optional(),
  }),
);
export type ExtraRun = z.output<typeof extraRunSchema>;

const comparisonSchema = z.lazy(() =>
  z.object({
    /** The merge base. */
    base: objectIdSchema,
    baseHasPolicy: z.boolean(),
    /** The test files that the PR edits or deletes, and those of them that it deletes. */
    editedTestFiles: strings,
    deletedTestFiles: strings,
    runs: z.array(extraRunSchema),
    /** Only in older receipts: the packages for which a task cache left no report at the base. */
    cachedAtBase: strings.optional(),
  }),
);
export type Comparison = z.output<typeof comparisonSchema>;

const acceptances = z.array(
  z.object({ code: z.enum(FINDING_CODES), scope: z.string().optional(), reason: z.string() }),
);

/** The large schemas are lazy: building them is slow, and most runs only write a receipt. */
const receiptSchema = z.lazy(() =>
  z.object({
    version: z.literal(1),
    head: objectIdSchema,
    tree: objectIdSchema,
    headAfter: objectIdSchema,
    /** On a dirty tree: the tree that committing everything would have given. */
    pendingTree: objectIdSchema.nullable(),
    porcelain: z.object({ before: strings, after: strings }),
    /** The files in `porcelain` in which only the executable bit differs. */
    modeOnly: strings.optional(),
    command: z.union([z.string(), strings]),
    ...exitShape,
    startedAt: z.iso.datetime(),
    finishedAt: z.iso.datetime(),
    task: z.string().nullable(),
    shard: shardSchema.nullable(),
    tests: countsSchema,
    files: z.array(fileSchema),
    /** The digest of unmasked.txt, if there is one. */
    unmaskedSha256: sha256Schema.optional(),
    reports: reportsSchema,
    /** How each of the policy's `checks` ended, if any were due. */
    checks: z.array(checkRunSchema).optional(),
    settings: z.record(z.string(), z.unknown()),
    /** The settings that a flag or an input gave in place of the policy. */
    overridden: strings,
    declared: z
      // Older receipts keep some of their acceptances under a second key.
      .object({ fixes: strings, accept: acceptances, alsoAccept: acceptances.default([]) })
      .transform(({ fixes, accept, alsoAccept }): Declared => ({ fixes, accept: [...accept, ...alsoAccept] })),
    comparison: comparisonSchema.nullable(),
    /** How long all that came after the main run took, with `setup` and the switches. */
    extraMs: z.number().optional(),
    blame: blameSchema.optional(),
    trace: traceSchema.optional(),
    mutation: mutationSchema.optional(),
    artifacts: z.array(artifactReadingSchema),
    probes: z.array(probeReadingSchema),
  }),
);
export type Receipt = z.output<typeof receiptSchema>;

/** The parts of a policy that shape what a run records, as opposed to how it is judged. */
export function settingsOf(policy: Policy): Record<string, unknown> {
  const { name = null, directory, report, retries, volatile, ignore, files, artifacts, probes, setup = null } = policy;
  const testFiles = policy['test-files'];
  // The default list may grow in a later release, which must not turn an old receipt into a mismatch.
  const ownTestFiles = isDefaultTestFiles(testFiles) ? null : testFiles;
  const settings = { name, directory, report, retries, volatile, ignore, files, artifacts, probes, setup };
  // These came after format 1, whose receipts must still match a policy that does not set them.
  const mask = policy.mask.length > 0 ? policy.mask : undefined;
  const checks = Object.keys(policy.checks).length > 0 ? policy.checks : undefined;
  // Through JSON, as they will be read back: it drops what is undefined.
  return JSON.parse(JSON.stringify({ ...settings, 'test-files': ownTestFiles, mask, checks }));
}

export function parseReceipt(text: string, source: string): Receipt {
  const receipt = parseJson(text, receiptSchema);
  if (receipt) return receipt;
  const newer = parseJson(text, z.object({ version: z.int().min(2) }));
  throw new CannotCheck(
    newer
      ? `${source} has format version ${newer.version}, and this release reads version 1. Upgrade receipt-check.`
      : `${source} is damaged or is no receipt. Run \`receipt-check run\` for a new one.`,
  );
}

/** Whether a run was of the policy's own command, and not, say, of one test picked by hand. */
export function isThePolicysRun(policy: Policy, { command, overridden }: Receipt): boolean {
  return (
    !policy.command || (formatCommand(command) === formatCommand(policy.command) && !overridden.includes('report'))
  );
}
