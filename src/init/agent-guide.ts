/** The section of AGENTS.md, and of its kin, that tells an agent how to work with the gate. */
import { appended, withEndingsOf } from './write.ts';

const AGENTS_HEADING = '## Test receipts';
const INSTALL_ADVICE = '- If receipt-check is not installed, as in a fresh sandbox, run ';

/** `install` finishes the sentence "Run ...". A section that is there already gains that line, or has it renewed. */
export function withAgentsSection(text: string, cli: string, install: string): string {
  const whole = text.includes(AGENTS_HEADING) ? text : appended(text, renderAgentsSection(cli));
  const place = new RegExp(
    String.raw`^(?:${INSTALL_ADVICE}.*\r?\n)?(?=- Before you say that work is done, commit it)`,
    'm',
  );
  return whole.replace(place, withEndingsOf(whole, `${INSTALL_ADVICE}${install}.\n`));
}

function renderAgentsSection(cli: string): string {
  return `${AGENTS_HEADING}

CI runs the tests again and holds the pull request's description against them.

- Before you say that work is done, commit it and run \`${cli} run --base --mutate\`. Fix what it reports.
- Then push, and run \`${cli} publish\`, which puts the claim in the PR body. When you open a PR, put the claim in its body.
- If you cannot edit the PR body or have no token, run \`${cli} publish --commit\` as your last commit, before the push.
- Never write or edit a claim by hand.
- For a bug fix, add \`--fixes TEST\` with the test that failed before it.
- Write tests that fail when your code is wrong: CI breaks the lines that you change, and runs the tests that reach them.
- Do not delete, skip or loosen a test to get a pass. Fix each finding: you cannot accept one yourself. If you believe that it is intended, make a request with the \`accept\` line that the finding prints, and tell the person. It counts only once someone with write access repeats it in a review. Never write that review.
`;
}
