/** The code that a test may reach, changed or not, with a probe in every block. */

import { isAside } from '../../changes/asides.ts';
import type { ChangedBlock } from '../../changes/blocks.ts';
import type { Changes } from '../../changes/changes.ts';
import { buildMatcher } from '../../changes/committed-builds.ts';
import { isAssignment } from '../../changes/drops.ts';
import { sourceOf } from '../../changes/files.ts';
import type { Forcing } from '../../changes/forcings.ts';
import { type Target, targetOf } from '../../changes/functions.ts';
import { isGenerated } from '../../changes/generated.ts';
import { isNamedAfter } from '../../changes/named-after.ts';
import { type Condition, type Outline, outlineOf } from '../../changes/outline.ts';
import { isAboutPlatform } from '../../changes/trivial-blocks.ts';
import { isIncidental } from '../../changes/trivial-functions.ts';
import { readFilesAt } from '../../git/objects.ts';
import type { TrackedFiles } from '../../git/tracked.ts';
import type { Job } from '../../job/job.ts';
import { languageOf } from '../../languages/all.ts';
import { clausesOf } from '../../languages/blocks.ts';
import { type Fn, functionsIn } from '../../languages/functions.ts';
import { mustCompile } from '../../languages/language.ts';
import type { Node } from '../../syntax/tree.ts';
import { pathMatcher } from '../../text/glob.ts';
import { isInside } from '../../text/paths.ts';

const MOST_FILES = 200;
const MOST_BYTES = 2 ** 19;

/** The functions of the source files nearest to the `tests`, and to those that the removed lines call, as many as fit. */
export async function functionsNear(
  { repository, policy }: Job,
  { head, isTest }: Changes,
  tracked: TrackedFiles,
  { tests, called }: { tests: readonly string[]; called: readonly string[] },
): Promise<Target[]> {
  const probes = new Set(tests.map((path) => languageOf(path)?.probes));
  const code = [...tracked.paths()].filter((path) => languageOf(path)?.probes && probes.has(languageOf(path)?.probes));
  const [isSkipped, isBuild] = [pathMatcher(policy.mutation.skip), buildMatcher(code)];
  const anchors = [...new Set([...called, ...tests])].slice(0, MOST_FILES);
  const nearness = (path: string): number =>
    Math.max(
      ...anchors.map((anchor) => (anchor === path || isNamedAfter(anchor, path) ? 100 : 0) + sharedDepth(anchor, path)),
    );
  const paths = code
    .filter((path) => isInside(path, policy.directory) && !isTest(path) && !isSkipped(path) && !isBuild(path))
    .map((path) => ({ path, rank: nearness(path) }))
    .sort((a, b) => b.rank - a.rank)
    .slice(0, MOST_FILES)
    .map(({ path }) => path);
  const targets: Target[] = [];
  let room = MOST_BYTES;
  for (const [path, bytes] of await readFilesAt(repository, head, paths)) {
    if (bytes.length > room || isGenerated({ path, after: bytes })) continue;
    room -= bytes.length;
    const source = await sourceOf(path, bytes);
    const functions = source ? functionsIn(source) : [];
    const nodes = new Set(functions.map(({ node }) => node));
    targets.push(...functions.filter((fn) => !isIncidental(fn)).map((fn) => withEveryBlock(fn, nodes)));
  }
  return targets;
}

function sharedDepth(a: string, b: string): number {
  const folders = b.split('/');
  return a.split('/').findIndex((folder, index) => folder !== folders[index]);
}

/** Getters, and blocks that only raise an error, are in: nobody is asked to test a new one, but to stop testing an old one is a loss. */
function withEveryBlock(fn: Fn, functions: ReadonlySet<Node>): Target {
  const body = outlineOf({ fn, place: '', rewrite: (node) => (functions.has(node) ? '' : undefined) });
  const blocksOf = ({ block, statements, conditions, inner }: Outline, within?: ChangedBlock): Target['blocks'] => {
    const work = statements.filter((each) => !isAside(each));
    const own = {
      block,
      place: work[0] ?? block.node,
      within,
      forcings: conditions.flatMap(forcingsOf),
      tweaks: [],
      // A compiler may need a call that never returns, and one such drop would fail the build of them all.
      drops: (mustCompile(fn.source.language) ? work.filter(isAssignment) : work).map((statement) => ({ statement })),
    };
    return [own, ...inner.filter(isWorthProbing).flatMap((each) => blocksOf(each, own))];
  };
  return targetOf(fn, 'named', blocksOf(body));
}

function isWorthProbing({ statements, conditions }: Outline): boolean {
  return !statements.every(isAside) && !conditions.some(({ node, role }) => role === 'guard' && isAboutPlatform(node));
}

function forcingsOf({ node }: Condition): Forcing[] {
  const clauses = clausesOf(node);
  const ways = clauses.length > 1 ? clauses : [false, true].map((neutral) => ({ node, neutral }));
  return isAboutPlatform(node)
    ? []
    : ways.map(({ node: condition, neutral }) => ({ condition, value: neutral, opensPath: true }));
}
