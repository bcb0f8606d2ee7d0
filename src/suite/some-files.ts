import { makeCommit } from '../git/make-commit.ts';
import type { Job } from '../job/job.ts';
import { selectorFor } from '../runners/selection.ts';
import { pathMatcher } from '../text/glob.ts';
import type { Variant } from './variants.ts';

/** The same variant with only the tests in these files, as far as its runner can be told to leave others out. */
export async function onlyFiles(job: Job, variant: Variant, paths: readonly string[]): Promise<Variant> {
  const { repository, policy } = job;
  // No runner selects the tests in a source file by that file.
  if (!paths.every(pathMatcher(policy['test-files']))) return variant;
  const selector = await selectorFor({ ...job, commit: variant.commit });
  const selection = await selector.only(paths.map((file) => ({ file, name: '' })));
  if (!selection) return variant;
  const { files, env, command = policy.command } = selection;
  const message = 'receipt-check: only some of the tests';
  const { commit } = await makeCommit(repository, { parent: variant.commit, files, message });
  return { ...variant, commit, under: { ...job, policy: { ...policy, command }, env: { ...job.env, ...env } } };
}
