/** Describes a run of some tests, or of all, at a commit. */

import { splitId } from '../base/id-parts.ts';
import { filesThatName } from '../changes/read.ts';
import type { FailedTest } from '../evidence/blame.ts';
import type { Evidence } from '../evidence/evidence.ts';
import { makeCommit } from '../git/make-commit.ts';
import type { Job } from '../job/job.ts';
import { languageOf } from '../languages/all.ts';
import { type Selection, selectorFor, type TestRef } from '../runners/selection.ts';
import type { Variant } from '../suite/variants.ts';
import { decodeText } from '../text/encoding.ts';
import { unlessCannotCheck } from '../text/errors.ts';
import { pathMatcher } from '../text/glob.ts';

type Rerun = Omit<Variant, 'timeoutMs' | 'under'>;

/** With more, so much is broken that picking them out saves little. */
const MOST_PICKED = 200;

export async function everyTest(job: Job, rerun: Rerun): Promise<Variant> {
  return variantOf(job, rerun, await (await selectorFor({ ...job, commit: rerun.commit })).all());
}

/** Undefined if these tests cannot be picked out. The run may still miss one, so look for each in its results. */
export async function onlyTests(
  job: Job,
  main: Evidence,
  tests: readonly FailedTest[],
  rerun: Rerun,
): Promise<Variant | undefined> {
  const { commit: parent } = rerun;
  const refs = tests.length <= MOST_PICKED && (await findRefs(job, main, tests));
  const selection = refs && (await (await selectorFor({ ...job, commit: parent })).only(refs));
  if (!selection) return undefined;
  if (selection.files.length === 0) return variantOf(job, rerun, selection);
  const message = 'receipt-check: only the failed tests';
  const made = await unlessCannotCheck(makeCommit(job.repository, { parent, files: selection.files, message }));
  return made && variantOf(job, { ...rerun, commit: made.commit }, selection);
}

function variantOf({ policy, env, log }: Job, rerun: Rerun, selection: Selection): Variant {
  const under = {
    policy: { ...policy, command: selection.command ?? policy.command },
    env: { ...env, ...selection.env },
    log,
  };
  return { ...rerun, timeoutMs: policy.timeout, under };
}

/** A test may be in the file that its failure names, or in any that has all the words of its title. */
async function findRefs(job: Job, main: Evidence, tests: readonly FailedTest[]): Promise<TestRef[] | undefined> {
  const isTest = pathMatcher(job.policy['test-files']);
  const mayHoldTests = (path: string): boolean => isTest(path) || Boolean(languageOf(path)?.tests.inSourceFiles);
  const sought = tests.map(({ id }) => {
    const { group, module, title, family = title } = splitId(id);
    const words = (family.match(/[\p{L}\d_$]+/gu) ?? []).sort((a, b) => b.length - a.length);
    // pytest names a method by its classes too.
    const classes = module === '' ? [] : group.slice(module.length).split('.').slice(1);
    return { id, words, name: [...classes, family].join('::') };
  });
  const longest = sought.flatMap(({ words }) => words.slice(0, 1));
  const files = await filesThatName(job, main.receipt.head, longest, mayHoldTests);
  const texts = files.map(({ path, bytes }) => ({ path, text: decodeText(bytes) }));
  const refs = sought.map(({ id, words, name }) => {
    const named = main.highlights.failures.flatMap((each) => (each.id === id && each.file) || []).filter(isTest);
    const holding = texts.filter(({ text }) => words.every((word) => text.includes(word))).map(({ path }) => path);
    return [...new Set([...named, ...holding])].map((file) => ({ file, name }));
  });
  return refs.every((each) => each.length > 0) ? refs.flat() : undefined;
}
