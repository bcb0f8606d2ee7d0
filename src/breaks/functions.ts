/** Which functions are examined how: by their probes where those report, else blind, and what survives under the base's tests too. */

import { posix } from 'node:path';
import type { Context, Records } from './context.ts';
import { tracedRecord, unprobedRecord, untriedRecord } from './function-records.ts';
import { examine } from './loop.ts';
import { reachWithoutHits } from './no-hits.ts';
import { askOldTests } from './old-tests.ts';
import type { PlannedFunction } from './plan.ts';
import { instrumentPackages, isTraceable, underOwnTests, withoutProbes } from './subjects.ts';

const UNSEEN = 'the tests do not run its source: they use a build or an installed copy, or none of it';
const MOST_DISCOUNTED = 100;

/** Fills in `records`. Gives the tests that were discounted because they fail with no break. */
export async function examineFunctions(context: Context, records: Records): Promise<string[]> {
  const { runs, changes, main, work, packages, nextSite } = context;
  const traceable = packages.flatMap(({ functions }) => functions).filter(isTraceable);
  const instrumented =
    traceable.length > 0 ? await instrumentPackages(runs, packages, changes.head, nextSite) : undefined;
  const subject = instrumented && {
    ...underOwnTests(runs, traceable, changes, work, main.results),
    commit: instrumented.commit,
  };
  const examined = subject && (await examine(runs, subject));

  const isReached = (site = 0): boolean => Boolean(examined?.coverage.reaching(site).length);
  const blind: PlannedFunction[] = [];
  for (const each of packages) {
    const isLoaded = (file: string): boolean => isReached(instrumented?.loadSites.get(file));
    const hasReported =
      each.neighbours.some(isLoaded) ||
      each.functions.some(({ file, blocks }) => isLoaded(file) || isReached(blocks[0].site));
    const reach = await reachWithoutHits(context, each, examined, hasReported);
    for (const fn of each.functions) {
      // A test that names a file which never loads may run it as text, where probes cannot report.
      const mayRunAsText = each.probes?.reportsLoading && !isLoaded(fn.file) && work.mentions(posix.basename(fn.file));
      const isTrusted = isReached(fn.blocks[0].site) || (reach === 'unreached' && !mayRunAsText);
      if (reach === 'unseen') records.set(fn, untriedRecord(fn, UNSEEN, 'unseen'));
      else if (examined && isTraceable(fn) && isTrusted) records.set(fn, tracedRecord(fn, examined));
      else blind.push(fn);
    }
  }
  if (subject) await askOldTests(context, subject, records);
  if (blind.length > 0) {
    const whole = withoutProbes(
      runs,
      { ...underOwnTests(runs, blind, changes, work, main.results), commit: changes.head },
      changes.head,
    );
    const unprobed = await examine(runs, whole);
    const own: Records = new Map(blind.map((fn) => [fn, unprobedRecord(fn, unprobed)]));
    await askOldTests(context, whole, own);
    for (const [fn, record] of own) records.set(fn, record);
  }
  return (examined?.discounted ?? []).slice(0, MOST_DISCOUNTED);
}
