import { parseSource, type Source, type Unread } from '../languages/source.ts';

export interface FileBytes {
  path: string;
  bytes: Uint8Array;
}

export type Side = 'before' | 'after';

/** An added file has no `before`, and a deleted one no `after`. */
export interface UnparsedFile {
  path: string;
  /** Where a renamed file was. `before` is its text there. */
  oldPath?: string;
  before?: Uint8Array | undefined;
  after?: Uint8Array | undefined;
  isTest?: boolean;
  /** By the base's `.gitattributes`. */
  isMarkedGenerated?: boolean;
}

export interface ChangedFile extends UnparsedFile {
  /** Each version's syntax tree, or why it has none. Both go by the new path. Generated code has neither. */
  trees: Record<Side, Source | Unread | undefined>;
}

/** One version's syntax tree, if there is that version and it could be parsed. */
export function treeAt({ trees }: ChangedFile, side: Side): Source | undefined {
  const tree = trees[side];
  return tree && 'root' in tree ? tree : undefined;
}

/** The syntax tree, if there is a file and it can be read. */
export async function sourceOf(path: string, bytes: Uint8Array | undefined): Promise<Source | undefined> {
  const source = bytes && (await parseSource(path, bytes));
  return source && 'root' in source ? source : undefined;
}

/** Whether each version that there is could be parsed. If only one were, all that it holds would seem to come or go. */
export function isParsed({ trees }: ChangedFile): boolean {
  return Object.values(trees).every((tree) => !tree || 'root' in tree);
}
