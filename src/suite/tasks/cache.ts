/** A task cache stays on only where a hit is as good as a run. */

import { join, posix } from 'node:path';
import { isWritable, writeAtomically } from '../../os/files.ts';
import type { Policy } from '../../policy/policy.ts';
import { projectAt } from '../../runners/project.ts';
import type { TaskCall } from '../../runners/tasks/calls.ts';
import { pathMatcher, splitGlobs } from '../../text/glob.ts';
import { type Answer, ask, type PlannedTask, testsIn, type Workspace } from './workspace.ts';

/** Whether the tests of a run with no probes may come from the cache. */
export function mayUseCache({ job }: Workspace, answers: readonly Answer[], isMain: boolean): boolean {
  if (answers.length === 0 || !answers.every(Array.isArray)) return false;
  const why = whyNoCache(testsIn(answers), job.policy, isMain);
  if (why && isMain) job.log.note(`No test is taken from the task cache, because ${why}.`);
  return !why;
}

/**
 * The variables under which every test really runs. Builds may still come from the cache, if the task runner confirms
 * that no test will. A build with probes may have run a break, so a run that `isProbing` adds nothing to the cache.
 */
export async function withoutCachedTests(
  workspace: Workspace,
  calls: ReadonlyMap<TaskCall, readonly string[]>,
  isProbing: boolean,
): Promise<Record<string, string>> {
  const { job, folder, uncached } = workspace;
  const { root, stateDir, gitDir } = job.repository;
  const [runner, ...others] = new Set([...calls.keys()].map((call) => call.runner).filter((each) => each.uncached));
  const path = join(stateDir, 'task-settings.json');
  const options = { args: [...calls.values()].flat(), path, readsOnly: isProbing };
  const partly = others.length === 0 && runner?.cachingOnlyBuilds?.(projectAt(job, root, folder), options);
  if (!runner || !partly || !isWritable(gitDir)) return uncached;
  writeAtomically(path, partly.settings);
  const answers = [
    ...(await ask({ ...workspace, job: { ...job, env: { ...job.env, ...partly.env } } }, calls)).values(),
  ];
  if (!answers.every(Array.isArray) || testsIn(answers).some(({ cache }) => cache)) return uncached;
  const ofOthers = Object.entries(uncached).filter(([name]) => !runner.uncached?.[name]);
  return { ...Object.fromEntries(ofOthers), ...partly.env };
}

/** Why these test tasks must run without the cache, if they must. The PR's own packages always run in the main run. */
function whyNoCache(tests: readonly PlannedTask[], policy: Policy, isMain: boolean): string | undefined {
  for (const { name, package: owner, cache, isTouched } of tests) {
    if (!cache) continue;
    const task = `the ${name} task of ${owner}`;
    if (!holdsReport(cache.outputs, policy)) return `${task} does not list its report among its outputs`;
    if (!cache.seesDependencies) return `${task} does not depend on the packages that it may use`;
    if (cache.isHit && isTouched && isMain) return `it would answer for ${owner}, which this PR changes`;
  }
  return undefined;
}

/** Both sides are globs, so this errs towards no: an output must match `report` itself, or be a folder that `report` names. */
function holdsReport(outputs: readonly string[], { report, directory }: Policy): boolean {
  const globs = splitGlobs(report)[0].map((glob) => posix.join(directory, glob));
  const [isReport, isKept] = [pathMatcher(globs), pathMatcher(outputs)];
  return splitGlobs(outputs)[0].some((output) => {
    const folder = output.replace(/(?:\/\*{1,2}){1,2}$|\/$/, '');
    const inFolder = globs.flatMap((glob) => {
      const names = glob.split('/');
      const at = names.lastIndexOf(posix.basename(folder));
      return at < 0 ? [] : posix.join(folder, ...names.slice(at + 1));
    });
    return [output, ...inFolder].some((path) => isReport(path) && isKept(path));
  });
}
