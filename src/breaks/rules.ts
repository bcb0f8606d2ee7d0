import { writtenAmong } from '../base/test-code/written.ts';
import { filesNotRun } from '../changes/not-run.ts';
import type { FunctionRecord } from '../evidence/trace.ts';
import { howToAccept } from '../findings/acceptance.ts';
import type { FindingCode } from '../findings/codes.ts';
import { ifAny, located, type Observation } from '../findings/finding.ts';
import { languageOf } from '../languages/all.ts';
import type { Policy } from '../policy/policy.ts';
import { groupBy } from '../results/lists.ts';
import { allIds } from '../results/results.ts';
import { plural, shortId, someOf } from '../text/wording.ts';
import { type Entry, entryOf, uncheckedLines, wholeGap, whyUntested } from './gaps.ts';
import { areTestsHollow, type Tested } from './hollow.ts';
import { lostCheck, observeLostChecks } from './lost/rules.ts';
import { type BreakSurvey, changedFunctions, resultOf, whyNotTried } from './survey.ts';
import { type Gap, gapOfFunction, notOutweighed } from './weights.ts';
import { asCall, describeGap } from './wording.ts';

export function observeBreaks(survey: BreakSurvey, base: string, tested: Tested, policy: Policy): Observation[] {
  const changed = changedFunctions(survey);
  const weakened = survey.functions.flatMap((fn) => lostCheck(fn, tested, policy) ?? []);
  const isHollow = policy.rules['tests-hollow'] !== 'off' && areTestsHollow(survey, tested);
  const hollow = isHollow
    ? changed.filter((fn) => !weakened.some((each) => each.fn === fn)).map((fn) => ({ fn, note: describeWhole(fn) }))
    : [];
  const taken = new Set([...weakened, ...hollow].map(({ fn }) => fn));
  // A policy that blocks on gaps has asked for each one.
  const worthSaying = <T extends Gap>(code: FindingCode, gaps: T[]): T[] =>
    policy.rules[code] === 'error' ? gaps : notOutweighed(gaps, survey);
  const wholeGaps = changed.flatMap((fn) => {
    const note = !taken.has(fn) && whyUntested(fn);
    return note ? [{ fn, note, ...gapOfFunction(fn) }] : [];
  });
  const untested = worthSaying('code-untested', wholeGaps);
  for (const { fn } of untested) taken.add(fn);
  const lineGaps = worthSaying(
    'branch-untested',
    changed.flatMap((fn) => (taken.has(fn) ? [] : uncheckedLines(fn).map((line) => ({ ...line, fn })))),
  );
  const branches = [...groupBy(lineGaps, ({ fn }) => fn)].map(([fn, lines]) => entryOf(fn, lines));
  const shown = policy.rules['branch-untested'] === 'off' ? [] : branches.map(({ fn }) => fn);
  const facts = taken.size + branches.length > 0 ? testsWithNoResult(tested) : {};
  const isInDoubt = Object.keys(facts).length > 0;
  const noTest = isInDoubt ? 'No test that runs here' : 'No test';

  const finding = (code: FindingCode, entries: Entry[], message: string, advice: string): Observation => ({
    code,
    message,
    ...(isInDoubt && { facts }),
    ...located(
      entries.map(({ fn, note, lines }) => ({
        file: fn.file,
        line: lines?.[0]?.line ?? fn.line,
        name: asCall(fn.name),
        note,
        lines,
        runBy: fn.blocks[0].tests,
      })),
    ),
    fix: (items) =>
      `${advice} To check again, run \`receipt-check run --base ${shortId(base)} --mutate\`. Or ${howToAccept(code, policy['accept-from'], items)}`,
  });
  return ifAny(
    finding(
      'tests-weakened',
      weakened,
      `The base's tests notice when ${plural(weakened.length, 'function is', 'functions are')} broken, and this PR's tests do not.`,
      'Put back the checks that were taken away.',
    ),
    ...observeLostChecks(survey, shown, tested, policy),
    finding(
      'tests-hollow',
      hollow,
      `This PR writes tests, but none of them checks ${changed.length === 1 ? 'its changed function' : `any of its ${changed.length} changed functions`}.`,
      'Have the tests call the real code, and check what it gives.',
    ),
    finding(
      'branch-untested',
      branches,
      `${noTest} checks ${plural(lineGaps.length, 'changed line')}.`,
      'Add a test that would fail if such a line were wrong.',
    ),
    finding(
      'code-untested',
      untested,
      `${noTest} checks ${plural(untested.length, 'new or extended function')}.`,
      'Add a test that checks the result.',
    ),
  );
}

/** The PR's tests that gave no result here. */
function testsWithNoResult({ change, changes, results }: Tested): Record<string, string> {
  const skipped = writtenAmong(results.skipped, change?.added ?? [], changes, results).length;
  const notRun = [...filesNotRun(changes?.files ?? [], allIds(results))];
  return {
    ...(skipped > 0 && { 'skipped here': `${plural(skipped, 'test')}, which may check this elsewhere` }),
    ...(notRun.length > 0 && { 'not run here': `${someOf(notRun, 3)}, which the command seems to leave out` }),
  };
}

function describeWhole(fn: FunctionRecord): string {
  const gap = wholeGap(fn);
  return gap?.outcome === 'survived' ? describeGap(gap) : 'no test runs it';
}

/** For the gate, where silence would read as "all is checked". */
export function codeNotTried(survey: BreakSurvey, policy: Policy): Observation[] {
  const changed = changedFunctions(survey);
  const hasAnswer = changed.some((fn) => fn.blocks.some((block) => resultOf(block, fn) !== 'not-tried'));
  const functions = hasAnswer ? [] : changed.filter(({ file }) => languageOf(file)?.probes);
  return ifAny({
    code: 'code-not-tried',
    message: 'Whether the tests check the changed code could not be found out.',
    ...located(
      functions.map(({ file, line, name, blocks }) => ({
        file,
        line,
        name: asCall(name),
        note: whyNotTried(blocks[0]),
      })),
    ),
    fix: (items) =>
      `Mend the cause, or read the tests yourself. Or ${howToAccept('code-not-tried', policy['accept-from'], items)}`,
  });
}

/** A run that is killed leaves the checkout on a commit of ours, and someone may go on from there. */
export function ourEditsCommitted(paths: readonly string[]): Observation[] {
  return ifAny({
    code: 'tree-dirty',
    message: 'This commit holds probes or breaks that receipt-check put in for an extra run.',
    items: [...paths],
    fix: 'A run was killed, and its edits were committed. Make your own changes again on the commit before those, or rebase them onto it.',
  });
}
