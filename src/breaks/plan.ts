/** Every probe and break, numbered and spelled before anything runs. */

import type { ChangedBlock } from '../changes/blocks.ts';
import type { Target } from '../changes/functions.ts';
import type { Upkeep } from '../changes/title.ts';
import type { BreakRecord, FunctionRecord } from '../evidence/trace.ts';
import { isPartlyUnparsed, wholeBreaks } from '../languages/breaks.ts';
import type { Fn } from '../languages/functions.ts';
import type { Probes } from '../languages/probes.ts';
import type { Edit } from '../languages/spelling.ts';
import { groupBy } from '../results/lists.ts';
import type { Node } from '../syntax/tree.ts';
import { clip } from '../text/wording.ts';

export interface PlannedBreak extends Pick<BreakRecord, 'kind' | 'line' | 'text' | 'code' | 'isPartial' | 'reports'> {
  site: number;
  /** False where only its site matters, to show whether any test gets there. */
  isTried: boolean;
  /** For a break of a whole function: the same with no switch, for where probes cannot report. */
  fixed?: Edit[];
}

export interface PlannedBlock {
  site: number;
  line: number;
  text: string;
  within: number | undefined;
  isOnlyTouched?: boolean | undefined;
  isSlight?: boolean | undefined;
  breaks: PlannedBreak[];
}

export interface PlannedFunction extends Pick<FunctionRecord, 'file' | 'line' | 'name' | 'reason'> {
  fn: Fn;
  blocks: [PlannedBlock, ...PlannedBlock[]];
  /** Its probes and dormant breaks, from the outside in. Empty if it cannot be traced. */
  edits: Edit[];
}

const LONGEST_LINE = 100;
const LONGEST_CLAUSE = 60;

/** Gives site numbers from 1. */
export function siteCounter(): () => number {
  let last = 0;
  return () => ++last;
}

/** What decides whether a break that survives is news. */
interface Purpose {
  /** In other PRs, such a break is mostly in a cache or the like. */
  editsTests: boolean;
  /**
   * What the tests miss in code that is only rewritten, they missed before. And the slow way gives the same results, so
   * they are right to pass without a new, fast one.
   */
  upkeep?: Upkeep | undefined;
}

export function planBreaks(targets: readonly Target[], purpose: Purpose, nextSite: () => number): PlannedFunction[] {
  const { editsTests, upkeep } = purpose;
  return targets.map(({ file, line, name, reason, fn, blocks: changed }) => {
    const shouldNotice = editsTests && (!upkeep || (upkeep === 'tidiness' && reason === 'new'));
    const { probes } = fn.source.language;
    const whole = wholeBreaks(fn).filter(({ kind }) => kind === 'nothing' || editsTests || !probes);
    const breaks = whole.map(({ kind, text, spell }) => ({ kind, line, text, spell, site: nextSite() }));
    const dormant = probes ? breaks.flatMap(({ site, spell }) => spell(probes.call(site))) : [];
    // A break of the whole function is a probe too.
    const site = breaks[0]?.site ?? nextSite();
    const entry = breaks[0]
      ? []
      : changed[0].block.form === 'list' && probes?.enter(changed[0].block, probes.call(site), fn);
    const body: PlannedBlock = {
      site,
      line,
      text: lineAt(fn, fn.node),
      within: undefined,
      isSlight: changed[0].isSlight,
      breaks: breaks.map(({ spell, ...each }) => ({
        ...each,
        reports: shouldNotice && reason !== 'changed' ? ['survived'] : [],
        isTried: true,
        fixed: spell(),
      })),
    };
    const planned: PlannedFunction = { file, line, name, reason, fn, blocks: [body], edits: [] };
    if (!probes || !entry || isPartlyUnparsed(fn)) return planned;
    planned.edits.push(...entry, ...dormant);
    planBlocks(planned, changed, { probes, shouldNotice, upkeep, nextSite });
    return planned;
  });
}

interface Planning {
  probes: Probes;
  /** The tests should fail without any new line. */
  shouldNotice: boolean;
  upkeep: Upkeep | undefined;
  nextSite(): number;
}

/** Adds the function's other blocks, and the breaks inside each. */
function planBlocks(planned: PlannedFunction, changed: readonly ChangedBlock[], planning: Planning): void {
  const { fn, blocks, edits } = planned;
  const places = new Map<ChangedBlock | undefined, number>([[changed[0], 0]]);
  for (const each of changed) {
    if (each.within) {
      const site = planning.nextSite();
      const entry = planning.probes.enter(each.block, planning.probes.call(site), fn);
      if (!entry) continue;
      edits.push(...entry);
      places.set(each, blocks.length);
      blocks.push({
        site,
        line: each.place.line,
        text: lineAt(fn, each.place),
        within: places.get(each.within) ?? 0,
        isOnlyTouched: each.isOnlyTouched ?? (planning.upkeep && each.isRewritten),
        isSlight: each.isSlight,
        breaks: [],
      });
    }
    const inside = [drops, reverts, forcings].flatMap((plan) => plan(each, fn, planning));
    edits.push(...inside.flatMap((one) => one.edits));
    blocks[places.get(each) ?? 0]?.breaks.push(...inside.flatMap((one) => one.breaks).sort((a, b) => a.line - b.line));
  }
}

type Spelled = { edits: Edit[]; breaks: PlannedBreak[] };

function drops({ drops: all }: ChangedBlock, fn: Fn, { probes, shouldNotice, nextSite }: Planning): Spelled[] {
  return (shouldNotice ? all : []).flatMap(({ statement, isMinor }) => {
    const site = nextSite();
    const edits = probes.drop(statement, probes.call(site), fn);
    const shown = { line: statement.line, text: oneLine(statement.text, LONGEST_LINE) };
    const reports: PlannedBreak['reports'] = isMinor ? [] : ['survived'];
    return edits ? { edits, breaks: [{ kind: 'drop', site, ...shown, reports, isTried: true }] } : [];
  });
}

/** These are worth a run even with no new test, since the edit is sure to change behaviour. */
function reverts({ tweaks }: ChangedBlock, fn: Fn, { probes, upkeep, nextSite }: Planning): Spelled[] {
  return (upkeep === 'speed' ? [] : tweaks).flatMap(({ node, was }) => {
    const site = nextSite();
    const edits = probes.revert(node, was.text, probes.call(site), fn);
    const shown = { line: node.line, text: oneLine(was.text, LONGEST_CLAUSE), code: lineAt(fn, node) };
    return edits ? { edits, breaks: [{ kind: 'revert', site, ...shown, reports: ['survived'], isTried: true }] } : [];
  });
}

function forcings({ forcings: all }: ChangedBlock, fn: Fn, { probes, shouldNotice, nextSite }: Planning): Spelled[] {
  const wanted = all.filter(({ opensPath }) => shouldNotice || opensPath);
  return [...groupBy(wanted, ({ condition }) => `${condition.start} ${condition.end}`).values()].flatMap((ways) => {
    const sites = { toFalse: nextSite(), toTrue: nextSite() };
    const edits = ways[0] && probes.force(ways[0].condition, sites, fn);
    const breaks = ways.map(
      ({ condition, value, isOnlyTraced, isMinor, isPartial }): PlannedBreak => ({
        kind: value ? 'true' : 'false',
        site: value ? sites.toTrue : sites.toFalse,
        line: condition.line,
        text: oneLine(condition.text, LONGEST_CLAUSE),
        code: lineAt(fn, condition),
        isPartial,
        reports: shouldNotice && !isOnlyTraced && !isMinor ? ['survived', 'unreached'] : ['unreached'],
        isTried: shouldNotice && !isOnlyTraced,
      }),
    );
    return edits ? { edits, breaks } : [];
  });
}

function lineAt({ source: { text } }: Fn, { start }: Node): string {
  const from = Math.max(text.lastIndexOf('\n', start) + 1, start - LONGEST_LINE);
  return oneLine(text.slice(from, from + 4 * LONGEST_LINE).split('\n')[0] ?? '', LONGEST_LINE);
}

/** What is too long is cut between two words. */
function oneLine(text: string, length: number): string {
  const line = text.slice(0, 10 * length).replace(/\s+/g, ' ');
  const clipped = clip(line.trim(), length);
  return clipped === line.trim() ? clipped : clipped.replace(/(?<=\W)\w{1,30}…$/, '…');
}
