import { Switch } from '../checkout/switch.ts';
import { readCommits } from '../git/objects.ts';
import { type Snapshot, takeSnapshot } from '../git/status.ts';
import type { Job } from '../job/job.ts';
import { subtract } from '../results/lists.ts';
import { CannotCheck } from '../text/errors.ts';
import { shortId } from '../text/wording.ts';

/** Runs `work` with the PR's head checked out, and then switches back to what was there. */
export async function atHead<T>(
  job: Job,
  head: string,
  { runsSetup }: { runsSetup: boolean },
  work: (job: Job) => Promise<T>,
): Promise<T> {
  const [current] = await readCommits(job.repository, ['HEAD']);
  if (current?.id === head) return work(job);
  const isTestMerge = current?.parents[1] === head;
  job.log.step(
    `Switching from ${isTestMerge ? "GitHub's test merge" : 'the checkout'} to the PR's head, ${shortId(head)}`,
  );
  return Switch.make(job, { purpose: 'head', commits: [head], runsSetup }, async (checkout) => {
    const failure = await checkout.visit(head);
    if (failure) throw new CannotCheck(`At the PR's head, ${failure}. Its output says why.`);
    // Files that are untracked here, and that other ignore rules or a submodule covered before the switch.
    const untracked = ({ changes }: Snapshot): string[] =>
      changes.filter(({ code }) => code === '??').map(({ path }) => path);
    const snapshot = await takeSnapshot(job.repository, { listsIgnored: true });
    const uncovered = subtract(untracked(snapshot), untracked(checkout.start));
    return work({ ...job, arrival: { snapshot, setAside: checkout.backedUpChanges(), uncovered } });
  });
}
