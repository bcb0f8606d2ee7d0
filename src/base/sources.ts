import type { Changes } from '../changes/changes.ts';
import type { Results } from '../results/results.ts';

/** The text of the changed files that may hold tests, by path, at the base and in the PR. */
export interface Sources {
  before: Map<string, string>;
  after: Map<string, string>;
  /** Those that are in the policy's `test-files`. */
  testSide: Set<string>;
  /** Test files that only follow a rename or a move in the code. They count as unchanged. */
  followers: ReadonlySet<string>;
  /** Edited test files that are not text, or are too large. */
  unread: string[];
}

const HOLDS_ITS_TESTS = /\.(?:rs|zig)$/;

export const ran = ({ passed, failed }: Results): string[] => [...passed, ...failed];

export function sourcesOf({ files, testSide, followers }: Changes): Sources {
  const texts = { before: new Map<string, string>(), after: new Map<string, string>() };
  for (const file of files.filter(({ path, isTest }) => isTest || HOLDS_ITS_TESTS.test(path)))
    for (const [side, path] of [
      ['before', file.oldPath ?? file.path],
      ['after', file.path],
    ] as const) {
      const bytes = file[side];
      if (bytes && !bytes.includes(0)) texts[side].set(path, Buffer.from(bytes).toString().normalize('NFC'));
    }
  const unread = testSide
    .filter(({ path, status }) => status === 'modified' && !(texts.before.has(path) && texts.after.has(path)))
    .map(({ path }) => path);
  return { ...texts, testSide: new Set(testSide.map(({ path }) => path)), followers, unread };
}
