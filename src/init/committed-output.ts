/** Some projects commit what their tests write. The gate would fail each run that writes it differently. */
import { notIgnored } from '../git/branches.ts';
import type { Repository } from '../git/repository.ts';
import { subtract } from '../results/lists.ts';
import { foldersOf } from '../runners/suite.ts';
import { patternForOutput } from './ignore.ts';

const DATABASE = /\.(?:db|sqlite3?)$/;

/**
 * The policy's `ignore` for the committed files that a run wrote to: those that are surely output, and those that the project's
 * own `.gitignore` names. Any other may be a build that the project wants kept up to date, so it is left to the user.
 */
export async function committedOutput(repository: Repository, rewritten: readonly string[]): Promise<string[]> {
  // git refuses the empty name, which stands for the root.
  const places = [...new Set([...rewritten.flatMap(foldersOf), ...rewritten])].filter(Boolean);
  const ignored = new Set(subtract(places, await notIgnored(repository, places)));
  const outputs = rewritten.filter(
    (path) => ignored.has(path) || DATABASE.test(path) || patternForOutput(path).length > 0,
  );
  return [...new Set(outputs.map((path) => foldersOf(path).find((folder) => ignored.has(folder)) ?? path))];
}
