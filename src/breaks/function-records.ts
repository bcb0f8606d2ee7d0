/** Turns what the runs showed of a function into its entry in the receipt. */

import { isForSomePlatforms } from '../changes/trivial-blocks.ts';
import type { BlockRecord, BreakRecord, FunctionRecord } from '../evidence/trace.ts';
import type { TestRef } from '../runners/suite.ts';
import { keyOf } from '../trace/hits.ts';
import { OVER_BUDGET } from '../trace/runs.ts';
import type { Examined } from './loop.ts';
import { isWhole } from './order.ts';
import { notTried } from './outcome.ts';
import type { PlannedBlock, PlannedBreak, PlannedFunction } from './plan.ts';

const MOST_TESTS_NAMED = 5;
/** A folder that only has such a word in its name, as `pure_python_wasm` does, is built everywhere. */
const FOR_ONE_PLATFORM =
  /(?:^|\/)(?:windows|win32|darwin|macos|osx|ios|android|wasm)\/|(?:^|[/_.-])(?:windows|win32|darwin|macos|osx|ios|android|wasm)[_.-][^/]*$/i;

/** A folder adds nothing to the name of a test in it, and the root folder names nothing. */
const nameOf = (test: TestRef): string => (test.file.endsWith('/') && test.name) || keyOf(test).replace(/^\.\/$/, '');

export function tracedRecord(planned: PlannedFunction, examined: Examined): FunctionRecord {
  const { fn, file, blocks } = planned;
  const isUnreached = examined.coverage.reaching(blocks[0].site).length === 0;
  if (isUnreached && (FOR_ONE_PLATFORM.test(file) || fn.source.language.probes?.mayNotBeBuilt?.(fn)))
    return untriedRecord(planned, 'this machine may not build it');
  if (isUnreached && isForSomePlatforms(fn.node))
    return untriedRecord(planned, 'it may be for another system or version');
  const { whyIncomplete, coverage } = examined;
  const problem =
    whyIncomplete === OVER_BUDGET && coverage.traces.length > 0
      ? `the nearest tests do not reach it, and a trace of the others did not fit in \`mutation.budget\``
      : whyIncomplete;
  return recordOf(planned, (block) => {
    const tests = examined.coverage.reaching(block.site);
    const breaks = block.breaks.map((each) =>
      breakRecord(each, examined.outcomeOf({ fn: planned, block, planned: each })),
    );
    if (tests.length === 0) return { reach: problem ? 'unknown' : 'unreached', problem, breaks };
    return { reach: 'reached', tests: tests.map(nameOf).filter(Boolean).slice(0, MOST_TESTS_NAMED), breaks };
  });
}

/** With no probes, a break that survives is all that can show a function to be unreached. So it is reported wherever that would be. */
export function unprobedRecord(planned: PlannedFunction, examined: Examined): FunctionRecord {
  const [block] = planned.blocks;
  const breaks = block.breaks.filter(isWhole).map((each) => ({
    ...breakRecord(each, examined.outcomeOf({ fn: planned, block, planned: each })),
    reports: planned.reason === 'changed' ? [] : ['survived' as const],
  }));
  const problem = breaks.length === 0 ? 'no break of it is sure to compile' : undefined;
  return recordOf({ ...planned, blocks: [block] }, () => ({ reach: 'unknown', problem, breaks }));
}

export function untriedRecord(
  planned: PlannedFunction,
  problem: string,
  reach: BlockRecord['reach'] = 'unknown',
): FunctionRecord {
  return recordOf(planned, ({ breaks }) => ({
    reach,
    problem,
    breaks: breaks.map((each) => breakRecord(each, notTried(problem))),
  }));
}

function breakRecord(
  { kind, line, text, code, isPartial, reports }: PlannedBreak,
  result: Pick<BreakRecord, 'outcome'>,
): BreakRecord {
  return { kind, line, text, code, isPartial, ...result, reports };
}

function recordOf(
  { file, line, name, reason, blocks: [body, ...inner] }: PlannedFunction,
  describe: (block: PlannedBlock) => Pick<BlockRecord, 'reach' | 'tests' | 'problem' | 'breaks'>,
): FunctionRecord {
  const record = (block: PlannedBlock): BlockRecord => ({
    line: block.line,
    text: block.text,
    within: block.within,
    isOnlyTouched: block.isOnlyTouched,
    isSlight: block.isSlight,
    ...describe(block),
  });
  return { file, line, name, reason, blocks: [record(body), ...inner.map(record)] };
}
