import type { Changes } from '../changes/changes.ts';
import { listTracked } from '../git/tracked.ts';
import type { Job } from '../job/job.ts';
import { unreadIn } from '../languages/source.ts';
import { someOf } from '../text/wording.ts';
import type { Suspects } from './rules.ts';
import { holdsSettings } from './settings.ts';
import { findSuspectCode, findWeakenedCi } from './suspects.ts';

/** Searches the diff, and warns of the files that could not be searched. */
export async function findSuspects(
  { log, repository }: Job,
  { files, isTest, otherTests }: Changes,
): Promise<Suspects> {
  const left = files.flatMap(({ trees: { after } }) =>
    after && 'why' in after && after.why === 'too-large' ? after.path : [],
  );
  if (left.length > 0) log.warn(`This PR is so large that ${someOf(left, 3)} could not be searched for suspect code.`);
  const gaps = files.flatMap(({ trees: { after } }) => (after ? unreadIn(after) : []));
  const places = gaps.flatMap(({ path, line, why }) =>
    why !== 'does-not-parse' ? [] : line ? `${path}:${line}` : path,
  );
  if (places.length > 0) log.warn(`${someOf(places, 3)} could not be parsed, and was not searched for suspect code.`);
  const testFiles = files.some(({ path }) => holdsSettings(path))
    ? [...(await listTracked(repository)).paths()].filter(isTest)
    : [];
  return {
    suspectCode: await findSuspectCode(files, isTest, otherTests),
    weakenedCi: await findWeakenedCi(files, testFiles),
  };
}
