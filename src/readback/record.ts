import type { Readings } from '../evidence/readings.ts';
import { commandOptions, type Job } from '../job/job.ts';
import type { TestRun } from '../suite/run.ts';
import { readArtifacts, watchArtifacts } from './artifacts.ts';
import { askProbes } from './probes.ts';

/** Makes a run of the tests, and then reads back the artifacts and asks the probes. */
export async function runAndReadBack<Run extends TestRun>(
  job: Job,
  runTests: () => Promise<Run>,
): Promise<[Run, Readings]> {
  const { repository, policy, log } = job;
  const watch = watchArtifacts(repository.root, policy.artifacts);
  const run = await runTests().finally(() => watch.stop());
  // After a failed run, findings about its artifacts would only repeat that failure.
  if (run.exitCode !== 0 || run.results.failed.length > 0) return [run, { artifacts: [], probes: [] }];
  const place = { root: repository.root, artifacts: policy.artifacts, log, options: commandOptions(job) };
  return [run, { artifacts: await readArtifacts(place, watch), probes: await askProbes(job) }];
}
