import { readdirSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import * as z from 'zod';
import type { Repository } from '../git/repository.ts';
import { listTracked } from '../git/tracked.ts';
import { digestFile, type FileDigest, sha256Of } from '../os/digest.ts';
import { entryAt, ifPresent, pathFrom, readIfPresent, readJson } from '../os/files.ts';
import { highlightsSchema, noHighlights } from '../reports/highlights.ts';
import { countResults, formatCounts, noResults, parseResults, type Results } from '../results/results.ts';
import { CannotCheck } from '../text/errors.ts';
import type { Evidence } from './evidence.ts';
import {
  copyOfReport,
  HIGHLIGHTS_FILE,
  RECEIPT_FILE,
  RESULTS_FILE,
  refuseUnsafeFolder,
  UNMASKED_FILE,
} from './folder.ts';
import { ANY_RESULTS_PATH, isEvidencePath } from './paths.ts';
import { fileSchema, parseReceipt } from './receipt.ts';

const highlightsFileSchema = highlightsSchema.extend({
  baseTests: highlightsSchema.pick({ failures: true, flaky: true }).optional(),
});

/** The evidence that the last run left in a gate's own folder. */
export async function loadLastRun(repository: Repository, folder: string): Promise<Evidence> {
  refuseUnsafeFolder(folder, await listTracked(repository));
  return loadFolder(folder, 'last-run');
}

/** The evidence in these folders, or in the folders below them, in the order of its shards. */
export async function loadFolders(repository: Repository, places: readonly string[]): Promise<Evidence[]> {
  const folders = places.flatMap((place) => {
    const found = findEvidenceFolders(place);
    // A shard that is not there at all is reported as missing, by its number.
    return found.length > 0 || places.length > 1 ? found : [place];
  });
  if (folders.length === 0)
    throw new CannotCheck(`There is no receipt in ${places.join(', ') || 'the folders named'}. Record a run first.`);
  const tracked = await listTracked(repository);
  const realReceipt = (folder: string): string => ifPresent(() => realpathSync(join(folder, RECEIPT_FILE))) ?? folder;
  const committed = folders.find((folder) => tracked.has(pathFrom(repository.root, realReceipt(folder))));
  if (committed)
    throw new CannotCheck(
      `${pathFrom(repository.root, committed)} is tracked by git, and committed evidence never counts. Untrack it, and record a run.`,
    );
  return folders
    .map((folder) => loadFolder(folder, 'folder'))
    .sort((a, b) => (a.receipt.shard?.index ?? 0) - (b.receipt.shard?.index ?? 0));
}

export function hasReceipt(folder: string): boolean {
  return entryAt(join(folder, RECEIPT_FILE)) !== undefined;
}

/** The evidence folders at `path`: itself, or those below it, as when a workflow downloads one for each shard. */
export function findEvidenceFolders(path: string, levels = 2): string[] {
  if (hasReceipt(path)) return [path];
  if (levels === 0 || !entryAt(path)?.isDirectory()) return [];
  return readdirSync(path)
    .sort()
    .flatMap((name) => findEvidenceFolders(join(path, name), levels - 1));
}

/** Reads a folder back, hashing everything in it again. */
function loadFolder(folder: string, origin: Evidence['origin']): Evidence {
  const receiptPath = join(folder, RECEIPT_FILE);
  const text = readIfPresent(receiptPath)?.toString();
  if (text === undefined) throw new CannotCheck(`There is no receipt in ${folder}. Run \`receipt-check run\` first.`);
  const receipt = parseReceipt(text, receiptPath);
  const damage: string[] = [];
  const checkDigest = (name: string, actual: string | undefined, recorded: string | undefined): boolean => {
    if (actual === undefined) damage.push(`${name} is missing from the evidence`);
    else if (actual !== recorded) damage.push(`${name} is not the file that was recorded`);
    return actual !== undefined && actual === recorded;
  };
  const load = (name: string, recorded: string | undefined): Results | undefined => {
    const bytes = readIfPresent(join(folder, name));
    if (!checkDigest(name, bytes && sha256Of(bytes), recorded)) return undefined;
    const results = parseResults(String(bytes));
    if (!('badLine' in results)) return results;
    damage.push(`line ${results.badLine} of ${name} is not a result`);
    return undefined;
  };

  const results = load(RESULTS_FILE, receipt.files.find(({ path }) => ANY_RESULTS_PATH.test(path))?.sha256);
  if (results && formatCounts(countResults(results)) !== formatCounts(receipt.tests)) {
    damage.push(`the receipt says ${formatCounts(receipt.tests)}, but ${RESULTS_FILE} does not`);
  }
  const digests = new Map(receipt.files.map(({ path, sha256 }) => [path, sha256]));
  for (const path of receipt.reports.paths) {
    checkDigest(path, digestFile(copyOfReport(folder, path))?.sha256, digests.get(path));
  }
  const extra: Evidence['extra'] = {};
  for (const { kind, sha256 } of receipt.comparison?.runs ?? []) if (sha256) extra[kind] = load(`${kind}.txt`, sha256);
  const { baseTests, ...highlights }: z.output<typeof highlightsFileSchema> =
    readJson(join(folder, HIGHLIGHTS_FILE), highlightsFileSchema) ?? noHighlights();
  return {
    origin,
    folder,
    receipt,
    results: results ?? noResults(),
    unmasked: receipt.unmaskedSha256 ? load(UNMASKED_FILE, receipt.unmaskedSha256) : undefined,
    extra,
    highlights,
    baseTests,
    damage,
  };
}

/** The reports that the last run of each gate in this checkout wrote. */
export function reportsOfAllGates(root: string): string[] {
  const schema = z.object({ reports: z.object({ paths: z.array(z.string()) }) });
  return readdirSync(root)
    .filter(isEvidencePath)
    .flatMap((name) => readJson(join(root, name, RECEIPT_FILE), schema)?.reports.paths ?? []);
}

/** The files that the last receipt in a folder names, if it can be read. */
export function filesOfLastRun(folder: string): FileDigest[] {
  return readJson(join(folder, RECEIPT_FILE), z.object({ files: z.array(fileSchema) }))?.files ?? [];
}
