import type { Receipt } from '../evidence/receipt.ts';
import { ifAny, type Observation } from '../findings/finding.ts';

export const WITHOUT_THE_CACHE =
  'Turn the cache off for the test command: `--force` for turbo, `--skip-nx-cache` for nx, `--rerun` for Gradle, `-count=1` for Go.';

export function reportReplayed({
  reports: { paths, replayed = [], cachedTasks = [] },
  startedAt,
}: Receipt): Observation[] {
  // With no report at all, `report-missing` gives the cause.
  if (paths.length === 0) return [];
  const isAdmitted = cachedTasks.length > 0 || replayed.some(({ written }) => !written);
  return ifAny({
    code: 'report-replayed',
    message: isAdmitted
      ? 'The runner answered from a cache, so some tests did not run.'
      : 'A report is older than this run, so its tests may not have run.',
    ...(!isAdmitted && { facts: { 'run started': startedAt } }),
    items: [
      ...replayed.map(({ path, written }) =>
        written ? `${path} is dated ${written}` : `${path} holds cached results`,
      ),
      ...cachedTasks.map((task) => `${task} came from the cache`),
    ],
    fix: `${isAdmitted ? '' : 'Make the command run the tests, and not copy a report. '}${WITHOUT_THE_CACHE}`,
  });
}
