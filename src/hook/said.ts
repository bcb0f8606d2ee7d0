import { join } from 'node:path';
import type { Repository } from '../git/repository.ts';
import { readIfPresent, writeAtomically } from '../os/files.ts';

/** Whether the hook has yet to say this about that subject. From now on it has, until the subject is another. */
export function isUnsaid(repository: Repository, what: 'commit' | 'warnings', subject: string): boolean {
  const path = join(repository.stateDir, `hook-said-${what}`);
  if (readIfPresent(path)?.toString() === subject) return false;
  writeAtomically(path, subject);
  return true;
}
