/** Which functions to break, worked out before anything runs. */

import { posix } from 'node:path';
import type { Changes } from '../changes/changes.ts';
import { findNamedTargets, type Target } from '../changes/functions.ts';
import { filesThatName } from '../changes/read.ts';
import { testEdits } from '../changes/test-edits.ts';
import type { BrokenFunction } from '../evidence/breaks.ts';
import type { Evidence } from '../evidence/evidence.ts';
import { listOwnTracked } from '../git/tracked.ts';
import type { Job } from '../job/job.ts';
import type { Policy } from '../policy/policy.ts';
import { allIds } from '../results/results.ts';
import { pathMatcher } from '../text/glob.ts';

export interface Planned extends Target {
  reason: BrokenFunction['reason'];
  package: string;
  /** The PR takes no call out of the tests, so those that the base had check what they did. */
  keepsItsTests: boolean;
  /** The whole file, as committed. */
  bytes: Uint8Array;
}

const MANIFESTS = ['package.json', 'pyproject.toml', 'setup.py', 'go.mod', 'Cargo.toml', 'pom.xml', 'composer.json'];
/** A name as common as `get` would otherwise use up the budget. */
const MOST_NAMED = 12;

export function isMutationOn({ mutation, rules }: Policy): boolean {
  const codes = ['tests-hollow', 'code-untested', 'tests-weakened'] as const;
  return mutation.budget > 0 && codes.some((code) => rules[code] !== 'off');
}

/** `canCompare` says that the base's tests ran on the PR's code, so that what they notice can be told. */
export async function planBreaks(
  job: Job,
  { receipt: { head }, results }: Evidence,
  { files, tests, followers, targets }: Changes,
  canCompare: boolean,
): Promise<{ planned: Planned[]; writesTests: boolean }> {
  const { policy } = job;
  const { writesTests, called } = testEdits(
    tests.filter(({ path }) => !followers.has(path)),
    allIds(results),
  );
  const [isTest, isSkipped] = [pathMatcher(policy['test-files']), pathMatcher(policy.mutation.skip)];
  const sources = canCompare ? await filesThatName(job, head, called, (path) => !isTest(path) && !isSkipped(path)) : [];
  const placeOf = ({ file, line, name }: Target): string => `${file}:${line} ${name}`;
  const changed = new Set(targets.map(placeOf));
  const named = (await findNamedTargets(called, sources, tests)).filter(
    (each) => !changed.has(placeOf(each)) && each.breaks.nothing,
  );
  const all = [...targets, ...named.slice(0, MOST_NAMED)];
  const texts = new Map([
    ...sources.map(({ path, bytes }) => [path, bytes] as const),
    ...files.map(({ path, after }) => [path, after] as const),
  ]);
  const tracked = all.length > 0 ? await listOwnTracked(job.repository) : undefined;
  const packageOf = (path: string): string => {
    const folder = posix.dirname(path);
    return folder === '.' || MANIFESTS.some((name) => tracked?.has(`${folder}/${name}`)) ? folder : packageOf(folder);
  };
  const planned = all.flatMap((target): Planned[] => {
    const bytes = texts.get(target.file);
    const reason = !changed.has(placeOf(target)) ? 'named' : target.isNew ? 'new' : 'changed';
    return bytes
      ? [{ ...target, reason, package: packageOf(target.file), keepsItsTests: called.length === 0, bytes }]
      : [];
  });
  return { planned, writesTests };
}

export function describeFunction({ file, line, name, reason, package: folder, breaks }: Planned): BrokenFunction {
  const returns = { nothing: breaks.nothing?.returns, constant: breaks.constant?.returns };
  return { file, line, name, reason, package: folder, returns };
}

export function labelOf({ file, line, name }: Pick<BrokenFunction, 'file' | 'line' | 'name'>): string {
  return `${file}:${line} ${name}()`;
}
