/** The breaks in the mutation-testing-report-schema, which Stryker's viewer and dashboard read. */

import { extname, join } from 'node:path';
import { MUTATION_FILE } from '../evidence/folder.ts';
import type { Receipt } from '../evidence/receipt.ts';
import type { BlockRecord, BreakRecord } from '../evidence/trace.ts';
import { describeObjects, readFilesAt } from '../git/objects.ts';
import type { Job } from '../job/job.ts';
import { languageOf } from '../languages/all.ts';
import { writeAtomically } from '../os/files.ts';
import { groupBy, thoseThatFit } from '../results/lists.ts';
import { decodeText } from '../text/encoding.ts';
import { clip } from '../text/wording.ts';
import { isWhole } from './order.ts';
import { type BreakSurvey, NOT_NEEDED, surveyBreaks } from './survey.ts';
import { describeUnreached } from './wording.ts';

const STATUSES = { noticed: 'Killed', survived: 'Survived', unreached: 'NoCoverage', 'not-tried': 'Ignored' };
const MOST_BYTES = 8 * 2 ** 20;

interface Mutant extends Partial<Record<'replacement' | 'description' | 'statusReason', string | undefined>> {
  mutatorName: string;
  location: object;
  status: string;
  killedBy?: string[] | undefined;
}

/** Writes the breaks of one run, or of all its shards, into the job's evidence folder. */
export async function writeMutationReport(job: Job, receipts: readonly Receipt[]): Promise<void> {
  const [first] = receipts;
  const survey = first?.trace && surveyBreaks(receipts, first.trace.base);
  if (!survey) return;
  const paths = [...new Set(survey.functions.map(({ file }) => file))].filter((path) => !path.includes('\n'));
  const names = paths.map((path) => `${first.head}:${path}`);
  const objects = await describeObjects(job.repository, names);
  const sizes = new Map(paths.map((path, index) => [path, objects[index]?.size ?? 0]));
  const fitting = thoseThatFit(paths, (path) => sizes.get(path) ?? 0, MOST_BYTES);
  const blobs = await readFilesAt(job.repository, first.head, [...fitting]);
  const sources = new Map([...blobs].map(([path, bytes]) => [path, decodeText(bytes)]));
  const report = mutationReport(job.secrets.hideIn(survey), (path) => job.secrets.hideIn(sources.get(path)));
  writeAtomically(join(job.folder, MUTATION_FILE), `${JSON.stringify(report)}\n`);
}

export function mutationReport({ functions }: BreakSurvey, sourceOf: (path: string) => string | undefined): object {
  const all = [...groupBy(functions, ({ file }) => file)].flatMap(([path, own]) => {
    const source = sourceOf(path);
    if (source === undefined) return [];
    const lines = source.split('\n');
    const mutants = own
      .flatMap(({ blocks }) => blocks.flatMap((block) => mutantsOf(block, lines)))
      .map((mutant, index) => ({ id: `${path}#${index + 1}`, ...mutant }));
    return { path, language: languageOf(path)?.name ?? extname(path).slice(1), source, mutants };
  });
  // The list of tests repeats a file's ids at most once.
  const files = [...thoseThatFit(all, (file) => 2 * Buffer.byteLength(JSON.stringify(file)), MOST_BYTES)];
  const tests = new Set(files.flatMap(({ mutants }) => mutants.flatMap(({ killedBy = [] }) => killedBy)));
  return {
    schemaVersion: '2',
    // The schema requires them, and they only colour the viewer. These are Stryker's defaults.
    thresholds: { high: 80, low: 60 },
    framework: { name: 'receipt-check' },
    files: Object.fromEntries(files.map(({ path, ...file }) => [path, file])),
    testFiles: { '': { tests: [...tests].map((id) => ({ id, name: id })) } },
  };
}

/** A block that no test reaches is shown even if it has no break. */
function mutantsOf(block: BlockRecord, lines: readonly string[]): Mutant[] {
  if (block.reach === 'unreached' && block.breaks.length === 0) {
    const { location } = locate(block.line, '', lines);
    return [{ mutatorName: 'Block', description: describeUnreached(block), location, status: STATUSES.unreached }];
  }
  return block.breaks.map((each) => {
    const { kind, line, text, outcome } = each;
    const { location, isExact } = locate(line, isWhole(each) ? '' : text, lines);
    const [mutatorName, description, replacement] = editOf(kind, text);
    return {
      mutatorName,
      description,
      replacement: isExact ? replacement : undefined,
      location,
      status: STATUSES[outcome],
      statusReason: outcome === 'not-tried' ? (each.problem ?? block.problem ?? NOT_NEEDED) : undefined,
      killedBy: each.by?.map((id) => clip(id, 400)),
    };
  });
}

function editOf(kind: BreakRecord['kind'], text: string): [name: string, description: string, replacement?: string] {
  if (isWhole({ kind })) return ['Return early', `the function returns ${text || 'at once'}`];
  if (kind === 'revert') return ['Old expression', `with the old ${text}`];
  return kind === 'drop'
    ? ['Drop statement', `without ${text}`, '']
    : ['Force condition', `${text} is always ${kind}`, kind];
}

/** A receipt has no columns, and cuts long text. Unless the text stands just once on its line, the whole line is marked. */
function locate(line: number, text: string, lines: readonly string[]): { location: object; isExact: boolean } {
  const code = lines[line - 1]?.trimEnd() ?? '';
  const isExact = text !== '' && code.split(text).length === 2;
  const marked = isExact ? text : code.trimStart();
  const column = code.indexOf(marked) + 1;
  return { location: { start: { line, column }, end: { line, column: column + marked.length } }, isExact };
}
