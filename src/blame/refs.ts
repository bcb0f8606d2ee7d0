/** What a runner is asked for, to run the failed tests again. */

import { splitId } from '../base/id-parts.ts';
import { filesThatName } from '../changes/read.ts';
import type { FailedTest } from '../evidence/blame.ts';
import type { Evidence } from '../evidence/evidence.ts';
import type { Job } from '../job/job.ts';
import { languageOf } from '../languages/all.ts';
import type { TestRef } from '../runners/suite.ts';
import { decodeText } from '../text/encoding.ts';
import { pathMatcher } from '../text/glob.ts';

/** With more, so much is broken that picking them out saves little. */
const MOST_PICKED = 200;

/** A test may be in the file that its failure names, or in any that has all the words of its title. */
export async function findRefs(job: Job, main: Evidence, tests: readonly FailedTest[]): Promise<TestRef[] | undefined> {
  if (tests.length > MOST_PICKED) return undefined;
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
