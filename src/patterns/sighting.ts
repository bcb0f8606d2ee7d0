import type { Source } from '../languages/source.ts';
import { fingerprint, type Node } from '../syntax/tree.ts';
import { clip } from '../text/wording.ts';

export type CodePattern =
  | 'hard-coded-answer'
  | 'detects-tests'
  | 'equals-everything'
  | 'swallows-errors'
  | 'stub'
  | 'exits-early'
  | 'rewrites-outcomes'
  | 'patches-assertions'
  | 'assertion-dropped'
  | 'assertion-loosened'
  | 'assertion-always-holds'
  | 'assertion-unreachable'
  | 'assertion-caught'
  | 'expects-failure';
export type CiPattern = 'failure-ignored' | 'tests-deselected' | 'threshold-lowered' | 'test-step-lost';

/** Something in a diff that a reviewer should look at. `seen` quotes the PR, so it must be escaped where it is shown. */
export interface Suspect<Pattern = CodePattern | CiPattern> {
  pattern: Pattern;
  file: string;
  /** In the new version of the file. */
  line: number;
  seen: string;
  /** The title of the test that seems to ask for less than it did. */
  test?: string;
  /** The same, where a finding on that test's removal or new behaviour would say more. */
  oldTest?: string;
}

/** A match of a pattern in one version of a file. It is reported only if the old code has no match with the same key. */
export interface Sighting extends Suspect<CodePattern> {
  key: string;
  node: Node;
}

export function sighting(
  pattern: CodePattern,
  { path }: Source,
  node: Node,
  seen: string,
  key = fingerprint(node),
): Sighting {
  return { pattern, file: path, line: node.line, seen, node, key: `${pattern} ${key}` };
}

/** Code on one short line. Blanks inside a line stay, since they may be in a string. */
export function quote(text: string): string {
  return clip(
    text
      .split('\n')
      .map((line) => line.trim())
      .filter(Boolean)
      .join(' '),
    80,
  );
}
