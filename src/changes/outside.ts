/** Where `directory` is one package of many, the others are some other gate's business. */

import type { Base } from '../job/job.ts';
import type { Policy } from '../policy/policy.ts';
import { isDefaultTestFiles } from '../policy/test-files.ts';
import { formatCommand } from '../text/command-line.ts';
import { type Matcher, pathMatcher } from '../text/glob.ts';
import { isInside } from '../text/paths.ts';

/** A test is the gate's own wherever it is, if the policy names it or the command may reach out to it. */
export function outsideMatcher(policy: Policy): Matcher {
  const { directory, command = '', setup = '', 'test-files': globs } = policy;
  const reachesOut = /(?<![\w.])\.\.(?!\.)/.test(`${formatCommand(command)} ${setup}`);
  const isOwnTest = pathMatcher(reachesOut || !isDefaultTestFiles(globs) ? globs : []);
  return (path) => !isInside(path, directory) && !isOwnTest(path);
}

/** What a PR changes there, docs aside. */
export function changesOutside({ changes }: Base, policy: Policy): string[] {
  const [isOutside, isDocs] = [outsideMatcher(policy), pathMatcher(policy.docs)];
  return changes.map(({ path }) => path).filter((path) => isOutside(path) && !isDocs(path));
}
