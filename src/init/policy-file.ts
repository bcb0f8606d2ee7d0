import { stringify } from 'yaml';
import { USUALLY_EXEMPT } from '../policy/policy.ts';
import type { InitRequest } from './plan.ts';
import type { Recipe } from './recipe.ts';
import { appended, withEndingsOf } from './write.ts';

export function renderPolicy(
  recipe: Recipe,
  setup: string | undefined,
  { action, strict, agents }: InitRequest,
): string {
  const { command, reports } = recipe;
  const report = reports.length > 1 ? reports : reports.join();
  const directory = recipe.directory === '.' ? undefined : recipe.directory;
  const schemaUrl = action && `https://raw.githubusercontent.com/${action.replace('@', '/')}/policy.schema.json`;
  const yaml = (value: object): string => stringify(value, { lineWidth: 0 });
  const strictRules = { 'expectation-changed': 'error', 'tests-not-compared': 'error', 'gate-changed': 'error' };
  const rules = { 'tests-hollow': 'error', 'tests-weakened': 'error', ...(strict && strictRules) };
  return [
    `${schemaUrl ? `# yaml-language-server: $schema=${schemaUrl}\n` : ''}# Authors and CI both run this command.\n${yaml({ command, report, directory })}`,
    setup && `# Runs after each switch of commit, as when the tests are compared with the base.\n${yaml({ setup })}`,
    `# Only agents' PRs need a claim; \`everyone\` asks it of people too. Everything else is checked for all.\n${yaml({ 'claims-from': 'agents' })}`,
    `# Authors who never need a claim. This is the whole list, so add to it and keep these.\n${yaml({ exempt: USUALLY_EXEMPT })}`,
    strict &&
      `# For merging without a person: only a maintainer's review lets a bent test or an edited gate through.\n${yaml({ 'accept-from': 'maintainer' })}`,
    `# Findings that only warn by default, and block here.\n${yaml({ rules })}`,
    agents &&
      `mutation:\n  # \`run --base\` and the stop hook break the changed code too, as CI does, to see whether the tests notice.\n  # They do so only where bubblewrap confines the broken code, or RECEIPT_CHECK_DISPOSABLE=1 says that the machine is thrown away.\n  local: true\n`,
  ]
    .filter(Boolean)
    .join('\n');
}

const AGENTS_HEADING = '## Test receipts';
/** What the first releases told agents. */
const OLD_ADVICE = `If a test really must go, add \`--accept 'tests-removed "TEST": the reason'\`.`;
const ADVICE =
  'Fix each finding: you cannot accept one yourself. If you believe that it is intended, make a request with the `accept` line that the finding prints, and tell the person. It counts only once someone with write access repeats it in a review. Never write that review.';

const INSTALL_ADVICE = '- If receipt-check is not installed, as in a fresh sandbox, run ';

/** `install` finishes the sentence "Run ...". A section that is there already gains that line, or has it renewed. */
export function withAgentsSection(text: string, cli: string, install: string): string {
  const whole = text.includes(AGENTS_HEADING)
    ? text.replace(OLD_ADVICE, ADVICE)
    : appended(text, renderAgentsSection(cli));
  const place = new RegExp(
    String.raw`^(?:${INSTALL_ADVICE}.*\r?\n)?(?=- Before you say that work is done, commit it)`,
    'm',
  );
  return whole.replace(place, withEndingsOf(whole, `${INSTALL_ADVICE}${install}.\n`));
}

function renderAgentsSection(cli: string): string {
  return `${AGENTS_HEADING}

CI runs the tests again and holds the pull request's description against them.

- Before you say that work is done, commit it and run \`${cli} run --base\`. Fix what it reports.
- Then push, and run \`${cli} publish\`, which puts the claim in the PR body. When you open a PR, put the claim in its body.
- If you cannot edit the PR body or have no token, run \`${cli} publish --commit\` as your last commit, before the push.
- Never write or edit a claim by hand.
- For a bug fix, add \`--fixes TEST\` with the test that failed before it.
- Write tests that fail when your code is wrong: CI breaks the lines that you change, and runs the tests that reach them.
- Do not delete, skip or loosen a test to get a pass. ${ADVICE}
`;
}
