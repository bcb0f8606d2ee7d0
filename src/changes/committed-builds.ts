/** Some projects commit what they build. A break belongs in the source, and a run may write the build anew. */

import { isLeftAlonePath } from './left-alone-paths.ts';

const IN_SRC = /(?:^|\/)(?:src|source)\//;
const SOURCE = /^(?<root>(?:.{0,500}\/)?)(?:src|source)\/(?:.{0,500}\/)?(?<stem>[^/]+)\.(?:[cm]?[jt]sx?|coffee)$/;
const BUILT = /^(?<root>(?:.{0,500}?\/)??)(?:lib|build|out|cjs|esm)\/(?:.{0,500}\/)?(?<stem>[^/]+)\.[cm]?js$/;

/** Tells whether a file is the build of one of `paths`, as lib/cart.js is of src/cart.ts. */
export function buildMatcher(paths: readonly string[]): (path: string) => boolean {
  const keyOf = (path: string, pattern: RegExp): string | undefined => {
    const { root, stem } = pattern.exec(path)?.groups ?? {};
    return stem && `${root}\0${stem}`;
  };
  const sources = new Set(paths.flatMap((path) => keyOf(path, SOURCE) ?? []));
  return (path) => !IN_SRC.test(path) && sources.has(keyOf(path, BUILT) ?? '');
}

/** Globs for what a run may write anew from these broken files, which is no disturbance. */
export function buildsOf(files: readonly string[]): string[] {
  // Where the source is not in src/, it may be in lib/.
  const besideSource = files.every((file) => IN_SRC.test(file)) ? ['lib', 'cjs', 'esm'] : [];
  return ['dist', 'build', 'out', ...besideSource].map((folder) => `**/${folder}/**`);
}

export const isInBuildFolder = (path: string): boolean =>
  /(?:^|\/)(?:dist|lib|build|out|bin|cjs|esm|[^/]{1,100}\.egg-info)\//.test(path);

/** Where the source is in src/, a folder such as lib/ is its committed build. */
export function mayBeBuildOf(files: readonly string[]): (path: string) => boolean {
  const isAllInSrc = files.every((file) => IN_SRC.test(file));
  return (path) => isLeftAlonePath(path) || (isAllInSrc && !IN_SRC.test(path) && isInBuildFolder(path));
}
