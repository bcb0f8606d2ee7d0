import { join } from 'node:path';
import type { Repository } from '../git/repository.ts';
import { readIfPresent, writeAtomically } from '../os/files.ts';

/** Notes that the hook says this about that subject. False if it has already, and the subject has not been another since. */
export function sayOnce(repository: Repository, what: 'commit' | 'warnings', subject: string): boolean {
  const path = join(repository.stateDir, `hook-said-${what}`);
  if (readIfPresent(path)?.toString() === subject) return false;
  writeAtomically(path, subject);
  return true;
}
