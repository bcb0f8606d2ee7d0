import { copyFileSync, mkdtempSync, utimesSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { discard, entryAt } from '../os/files.ts';
import type { Repository } from './repository.ts';
import type { GitOptions } from './run.ts';

/** Runs `work` with options that point git at a copy of the user's index. */
export async function withScratchIndex<T>(
  repository: Repository,
  work: (options: GitOptions) => Promise<T>,
): Promise<T> {
  const folder = mkdtempSync(join(tmpdir(), 'receipt-check-index-'));
  try {
    const [original, scratch] = [join(repository.gitDir, 'index'), join(folder, 'index')];
    const stats = entryAt(original);
    if (stats) {
      copyFileSync(original, scratch);
      // git distrusts entries as new as the index itself. A newer copy would make it miss an edit in that second.
      utimesSync(scratch, stats.atime, Math.floor(stats.mtimeMs / 1000));
    }
    return await work({ env: { GIT_INDEX_FILE: scratch }, config: [['core.splitIndex', 'false']] });
  } finally {
    discard(folder);
  }
}
