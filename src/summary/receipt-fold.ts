/** The summary's one fold, with the digests and lists that few reviewers need. */

import { describeSource, EXTRA_RUN_NAMES } from '../base/plan.ts';
import type { Verdict } from '../check/verdict.ts';
import { describeContent, describeProbe } from '../evidence/readings.ts';
import { formatCounts } from '../results/results.ts';
import { blocks, bullets, code, folded, leftOut, listing, text } from '../text/markdown.ts';
import { plural } from '../text/wording.ts';
import { changeRows } from './answers.ts';
import { blockRows } from './breaks.ts';
import { describeCost } from './cost.ts';

export function receiptFold(verdict: Verdict, most: number): string {
  const { provenFixes, change, highlights } = verdict;
  const cost = describeCost(verdict);
  const section = (title: string, content: string): string => content && blocks(`**${title}**`, content);
  return folded(
    cost ? `Receipt · ${cost}` : 'Receipt',
    blocks(
      section('Observed', runLines(verdict.head, formatCounts(verdict.tests), verdict.resultsSha256)),
      claimed(verdict),
      section('Against the base', extraRuns(verdict, most)),
      ...changeRows(verdict).map(({ label, ids }) =>
        section(`${plural(ids.length, 'test')} ${label}`, listing(ids, most)),
      ),
      ...blockRows(verdict).map(([title, lines]) => section(title, listing(lines, most))),
      section('Proven fixes', listing(provenFixes, most)),
      section('Read back', readBack(verdict, most)),
      section('Passed only on a retry', listing(highlights.flaky, most)),
      section("Flaky as written at the base, on this PR's code", listing(change?.flaky ?? [], most)),
    ),
  );
}

function runLines(head: string, counts: string, sha256: string): string {
  return listing([`commit   ${head}`, `tests    ${counts}`, `results  ${sha256}`], 3);
}

function claimed({ claimed: claim, head, tests, resultsSha256 }: Verdict): string {
  if (!claim) return '';
  const lines = runLines(claim.head, formatCounts(claim.tests), claim.results.sha256);
  return lines === runLines(head, formatCounts(tests), resultsSha256)
    ? '**Claimed:** the same.'
    : blocks('**Claimed**', lines);
}

function extraRuns({ base, extraRuns: runs }: Verdict, most: number): string {
  if (!base) return '';
  const lines = runs
    .slice(0, Math.max(most, 3))
    .map((run) => `${EXTRA_RUN_NAMES[run.kind]}: ${describeSource(run)}${run.problem ? `, ${text(run.problem)}` : ''}`);
  return bullets([`commit ${code(base)}`, ...(lines.length > 0 ? lines : ['no extra run was made'])]);
}

function readBack({ artifacts, probes }: Verdict, most: number): string {
  const line = (name: string, seen: string, sha256: string | undefined): string =>
    `${code(name)}: ${text(seen)}${sha256 ? `, SHA-256 ${code(sha256.slice(0, 12))}` : ''}`;
  const lines = [
    ...probes.map((reading) => line(reading.target, describeProbe(reading), reading.content?.sha256)),
    ...artifacts.map((reading) => line(reading.path, describeContent(reading), reading.sha256)),
  ];
  return blocks(bullets(lines.slice(0, most)), leftOut(lines.length - most));
}
