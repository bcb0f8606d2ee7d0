import type { Compared } from '../base/rules.ts';
import { howToAccept } from '../findings/acceptance.ts';
import type { FindingCode } from '../findings/codes.ts';
import { ifAny, located, type Observation } from '../findings/finding.ts';
import type { Policy } from '../policy/policy.ts';
import { subtract } from '../results/lists.ts';
import type { Results } from '../results/results.ts';
import { plural, shortId, someOf } from '../text/wording.ts';
import type { BreakSurvey, Standing } from './standing.ts';

type Untested = Extract<Standing, { is: 'untested' }>;

export function observeBreaks(
  survey: BreakSurvey,
  base: string,
  { change, proven }: Compared,
  { skipped }: Results,
  policy: Policy,
): Observation[] {
  const isOn = (code: FindingCode): boolean => policy.rules[code] !== 'off';
  const untested = survey.functions.filter((fn): fn is Untested => fn.is === 'untested');
  // A test that is gone or skipped is reported as that, and not again for what it would have noticed.
  const reported = new Set([
    ...(isOn('tests-removed') ? (change?.removed ?? []) : []),
    ...(isOn('tests-skipped') ? (change?.newlySkipped ?? []) : []),
  ]);
  const weakened = untested.filter(
    ({ survived: { noticedAtBase: by } }) => by && (by.length === 0 || by.some((id) => !reported.has(id))),
  );
  const changed = untested.filter(({ reason }) => reason !== 'named');
  // A test that is red without the change can go red. It may just expect nothing, as "does not throw" does.
  const isProven = proven.length > 0 && changed.every(({ reason }) => reason !== 'new');
  const added = change?.added ?? [];
  // New tests that are all skipped here may well be for another platform.
  const hasTests = added.length > 0 ? subtract(added, skipped).length > 0 : survey.writesTests;
  // `focus` is known to run the tests that the PR adds, but not those that it edits.
  const ranThem = added.length > 0 || changed.every(({ survived }) => !survived.isFocused);
  const isAllBroken = survey.survivesAll && survey.unread.length === 0;
  const isHollow = isOn('tests-hollow') && isAllBroken && hasTests && ranThem && !isProven;

  const finding = (code: FindingCode, functions: Untested[], message: string, advice: string): Observation => ({
    code,
    message,
    ...located(
      functions.map((fn) => ({
        file: fn.file,
        line: fn.line,
        name: `${fn.name}()`,
        note: describeSurvival(fn, code === 'tests-weakened'),
      })),
    ),
    fix: (items) =>
      `${advice} To see it, run \`receipt-check run --base ${shortId(base)} --mutate\`. Or ${howToAccept(code, policy['accept-from'], items)}`,
  });
  const rest = isHollow ? [] : changed.filter((fn) => !weakened.includes(fn));
  return ifAny(
    finding(
      'tests-weakened',
      weakened,
      `The base's tests notice when ${plural(weakened.length, 'function is', 'functions are')} broken, and this PR's tests do not.`,
      'Put back the checks that were taken away.',
    ),
    finding(
      'tests-hollow',
      isHollow ? changed : [],
      `This PR writes tests, but they all pass with ${changed.length === 1 ? 'its changed function' : `all ${changed.length} of its changed functions`} broken.`,
      'Have the tests call the real code, and check what it gives.',
    ),
    finding(
      'code-untested',
      rest,
      `No test notices when ${plural(rest.length, 'changed function is', 'changed functions are')} broken.`,
      'Add a test that checks the result.',
    ),
  );
}

function describeSurvival(
  { returns, survived: { kind, isFocused, noticedAtBase } }: Untested,
  withBase: boolean,
): string {
  const value = returns[kind];
  const broken = value ? `it only returns ${value}` : 'its body is skipped';
  const atBase = noticedAtBase?.length ? `${someOf(noticedAtBase, 3)} failed` : 'the run hung';
  return `${isFocused ? 'the tests in `focus`' : 'the tests'} pass when ${broken}${withBase ? `; as written at the base, ${atBase}` : ''}`;
}
