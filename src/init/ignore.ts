/** The gate fails a run that leaves new files, so what the tests write must be in .gitignore. */
import { posix } from 'node:path';
import { notIgnored } from '../git/branches.ts';
import type { Repository } from '../git/repository.ts';
import { git } from '../git/run.ts';
import { subtract } from '../results/lists.ts';
import { someOf } from '../text/wording.ts';
import { appended } from './write.ts';

const OUTPUT =
  /\.(?:log|lcov|cov|coverprofile|tsbuildinfo)$|^(?:\.coverage|(?:c|cover|coverage|profile)\.(?:out|xml|txt|json|html)|lcov\.info|(?:coverage|htmlcov|test-results|dist|\.(?:nyc_output|turbo|nx|next|swc|hypothesis))\/)$/;

/** The line for something new that is surely a run's output, if it is. A number in its name may be another next time. */
export function patternForOutput(path: string): string[] {
  const name = posix.basename(path) + (path.endsWith('/') ? '/' : '');
  return OUTPUT.test(name) && /^[\w.:/-]+$/.test(name) ? [name.replace(/\d.{0,250}(?=\.\w{1,20}$)/, '*')] : [];
}

/** A pattern such as `build/` must not hide a source folder of that name, so it is then tied to the command's folder. */
export async function linesToIgnore(repository: Repository, leaves: string[], directory: string): Promise<string[]> {
  const lines: string[] = [];
  for (const leaf of await notIgnored(repository, leaves))
    for (const line of [leaf, posix.join('/', directory, leaf)]) {
      if (await git(repository, ['ls-files', '--cached', '--ignored', `--exclude=${line}`])) continue;
      // An edit sees the file byte for byte.
      lines.push(Buffer.from(line).toString('latin1'));
      break;
    }
  return lines;
}

export function withLines(text: string, lines: readonly string[]): string {
  const missing = subtract(lines, text.split(/\r?\n/));
  return missing.length > 0 ? appended(text, `${missing.join('\n')}\n`) : text;
}

/** What appeared may be output, a first snapshot or a person's new work. Only they can tell. */
export function aboutLeftovers(left: readonly string[]): string[] {
  if (left.length === 0) return [];
  return [
    `${someOf(left)} appeared during the run, which the gate does not allow. Commit what belongs to the project. Add the rest to .gitignore, with a \`*\` for whatever differs between runs.`,
  ];
}

/** The names of the files that a command's own flags ask for. */
export function outputsNamedIn(command: string): string[] {
  const flags = command.matchAll(
    / (?:--?(?:cover|cpu|mem)profile[= ]|--cov-report[= ](?!term)\w{1,10}:)(?!\/)([\w./-]{1,200})(?!\S)/g,
  );
  return [...flags].map(([, path = '']) => posix.basename(path));
}
