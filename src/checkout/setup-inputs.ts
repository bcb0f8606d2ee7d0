import { diffTrees } from '../git/objects.ts';
import type { Snapshot } from '../git/status.ts';
import type { Job } from '../job/job.ts';
import { pathMatcher } from '../text/glob.ts';

/** Whether what was set up for the checkout at the `start` will do for this commit too. */
export async function hasSameSetupInputs(
  { repository, policy }: Job,
  start: Snapshot,
  commit: string,
): Promise<boolean> {
  const globs = policy['setup-inputs'];
  if (globs.length === 0) return false;
  const isInput = pathMatcher(globs);
  const differences = await diffTrees(repository, start.head, commit);
  // What differs inside a submodule is not listed.
  return (
    !differences.some(({ path, isSubmodule }) => isSubmodule || isInput(path)) &&
    !start.changes.some(({ path }) => isInput(path))
  );
}
