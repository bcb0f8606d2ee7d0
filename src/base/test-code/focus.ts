/** A `.only` that is left in switches off the other tests, and they are all still there. */

import { callOf } from '../../syntax/shapes.ts';
import { descendants } from '../../syntax/tree.ts';
import type { BothSides, TestCode } from './find.ts';

const FOCUSES = /^(?:(?:it|test|describe|context|suite)(?:\.\w+)?\.only|fit|fdescribe)(?=$|\.each)/;

/** The first such mark, if the PR adds one. */
export function addedFocus({ before, after }: BothSides): { mark: string; place: string } | undefined {
  const [olds, news] = [marksIn(before), marksIn(after)];
  return news.length > olds.length ? news[0] : undefined;
}

function marksIn({ files }: TestCode): { mark: string; place: string }[] {
  const scripts = [...files.values()].filter(({ path }) => /\.[cm]?[jt]sx?$/.test(path));
  return scripts.flatMap(({ path, roots = [] }) =>
    roots
      .flatMap((root) => descendants(root))
      .flatMap((node) => {
        const { callee = '', args = [] } = callOf(node) ?? {};
        const mark = args.length > 1 && FOCUSES.exec(callee)?.[0];
        return mark ? { mark, place: `${path}:${node.line}` } : [];
      }),
  );
}
