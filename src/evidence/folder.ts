import { constants, copyFileSync, linkSync, mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import type { TrackedFiles } from '../git/tracked.ts';
import { digestPieces, type FileDigest } from '../os/digest.ts';
import { entryAt, mirrored, readIfPresent, readPieces, remove, writeAtomically } from '../os/files.ts';
import { type Results, writeResults } from '../results/results.ts';
import type { Secrets } from '../secrets/secrets.ts';
import { CannotCheck } from '../text/errors.ts';
import { formatJson } from '../text/json.ts';
import type { Evidence } from './evidence.ts';
import { EXTRA_RUNS } from './receipt.ts';

export const RECEIPT_FILE = 'receipt.json';
export const RESULTS_FILE = 'results.txt';
export const UNMASKED_FILE = 'unmasked.txt';
export const PREDICATE_FILE = 'test-result.json';
export const MUTATION_FILE = 'mutation.json';
/** Where old reports are moved before a run. The last set is kept. */
export const PREVIOUS_REPORTS = 'previous';
export const HIGHLIGHTS_FILE = 'highlights.json';
const REPORT_COPIES = 'reports';
const MOST_COPIED = 500;
const OUR_FILES = new RegExp(
  `^(?:(?:results|unmasked|${EXTRA_RUNS.join('|')})\\.txt|(?:highlights|mutation|test-result|recorded-by)\\.json|reports|.*\\.partial)$`,
);

/** Makes a folder that git ignores, whatever the repository's own rules say. */
export function makeIgnoredFolder(folder: string): void {
  mkdirSync(folder, { recursive: true });
  const marker = join(folder, '.gitignore');
  if (readIfPresent(marker)?.toString() === '*\n') return;
  remove(marker);
  writeFileSync(marker, '*\n');
}

/** Clears the last run's evidence, the receipt first, so that no crash can leave an old pass behind. */
export function resetEvidence(folder: string): void {
  makeIgnoredFolder(folder);
  remove(join(folder, RECEIPT_FILE));
  for (const name of readdirSync(folder)) if (OUR_FILES.test(name)) remove(join(folder, name));
}

export function saveResults(path: string, results: Results): Omit<FileDigest, 'path'> {
  writeAtomically(path, (write) => writeResults(results, write));
  return digestPieces(readPieces(path));
}

export function copyOfReport(folder: string, path: string): string {
  return join(folder, REPORT_COPIES, mirrored(path));
}

/**
 * Puts the raw reports into the folder. They are copied, since a later run by hand would write through a hard link.
 * But copying thousands costs more than reading them, so that many are linked.
 */
export function keepReports(root: string, copies: ReadonlyMap<string, string>): void {
  const made = new Set<string>();
  for (const [path, kept] of copies) {
    if (!made.has(dirname(kept))) mkdirSync(dirname(kept), { recursive: true });
    made.add(dirname(kept));
    const source = resolve(root, path);
    if (copies.size <= MOST_COPIED || !tryToLink(source, kept)) copyFileSync(source, kept, constants.COPYFILE_FICLONE);
  }
}

function tryToLink(source: string, link: string): boolean {
  try {
    linkSync(source, link);
    return true;
  } catch {
    return false;
  }
}

/** The receipt goes last: a folder that has one is complete. */
export function sealEvidence(evidence: Evidence, secrets: Secrets): Evidence {
  const { highlights, baseTests } = evidence;
  writeAtomically(join(evidence.folder, HIGHLIGHTS_FILE), formatJson(secrets.hideIn({ ...highlights, baseTests })));
  writeAtomically(join(evidence.folder, RECEIPT_FILE), formatJson(secrets.hideIn(evidence.receipt)));
  return evidence;
}

/** Evidence that came with the repository, or a link that leads elsewhere, must be neither trusted nor overwritten. */
export function refuseUnsafeFolder(folder: string, tracked: TrackedFiles): void {
  const name = basename(folder);
  const entry = entryAt(folder);
  if (entry && !entry.isDirectory()) {
    throw new CannotCheck(
      `${name} is a ${entry.isSymbolicLink() ? 'symbolic link' : 'file'}, and evidence needs a real folder there. Remove it.`,
    );
  }
  if (tracked.hasAnyUnder(name)) {
    throw new CannotCheck(
      `${name} is tracked by git, and committed evidence never counts. Run \`git rm -r --cached ${name}\` and commit.`,
    );
  }
}
