/** A task cache stays on only where a hit is as good as a run. */
import { posix } from 'node:path';
import type { Policy } from '../../policy/policy.ts';
import { pathMatcher, splitGlobs } from '../../text/glob.ts';
import type { PlannedTask } from './workspace.ts';

/** Why these test tasks must run without the cache, if they must. The PR's own packages always run in the main run. */
export function whyNoCache(tests: readonly PlannedTask[], policy: Policy, isMain: boolean): string | undefined {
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
