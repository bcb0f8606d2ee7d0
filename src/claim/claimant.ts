/** The signs that an agent wrote a PR. An author can hide most of them, so a sign only makes the gate stricter. */

import { currentBranch } from '../git/branches.ts';
import { type Commit, listCommits } from '../git/commits.ts';
import type { BodyText, Job } from '../job/job.ts';
import { idMatcher } from '../text/glob.ts';
import { clip, shortId } from '../text/wording.ts';

/** The bots' own logins. GraphQL leaves out `[bot]`, but Claude, Devin and Jules are people's names too. */
const LOGIN =
  /^(?:(?:copilot|copilot-swe-agent|openai-code-agent|openhands-agent|devin-ai-integration|google-labs-jules|amazon-q-developer|kiro-agent|chatgpt-codex-connector|anthropic-code-agent)(?:\[bot\])?|(?:claude|cursor|codex)\[bot\])$/i;
const BRANCH = /^(?:(?:copilot|claude|codex|cursor|devin)\/|openhands-fix-issue-\d|Q-DEV-issue-\d)/i;
const ADDRESS =
  /<(?:noreply@(?:anthropic|openai)\.com|cursoragent@cursor\.com|aider@aider\.chat|openhands@all-hands\.dev|amp@ampcode\.com)>|\(aider\) </i;
const GITHUB_ADDRESS = /<(?:\d+\+)?([^@<>]+)@users\.noreply\.github\.com>/i;
const TRAILER = /^(?:(?:Assisted-by|Claude-Session|Amp-Thread-ID): *\S|Made-with: *Cursor\b).*/im;
const CO_AUTHOR = /^Co-authored-by: *(.*)/gim;
const FOOTER =
  /Generated with \[?(?:Claude Code|Codex)\b|PR created automatically by Jules|claude\.ai\/code\/session_|chatgpt\.com\/codex\/tasks\/|cursor\.com\/(?:agents|background-agent)\b|app\.devin\.ai\/sessions\//i;

/** What shows that an agent had a hand in the work up to `head`. Where no PR names its branch, the checkout does. */
export async function findAgent(
  { repository, policy, base }: Pick<Job, 'repository' | 'policy' | 'base'>,
  head: string,
  pull: Partial<BodyText> = {},
): Promise<string | undefined> {
  const branch = pull.branch ?? (await currentBranch(repository));
  return signOfAgent({ ...pull, branch }, await listCommits(repository, head, base?.commit), policy.agents);
}

/** The first sign of an agent in a PR or a review, if there is one. `own` is the policy's `agents`. */
export function signOfAgent(
  { author, branch, text = '' }: Partial<BodyText>,
  commits: readonly Commit[],
  own: readonly string[],
): string | undefined {
  const matchesOwn = idMatcher(own.map((pattern) => pattern.toLowerCase()));
  const isOwn = (name: string): boolean =>
    [name, name.replace(/\[bot\]$/, '')].some((each) => matchesOwn(each.toLowerCase()));
  const isAgent = (login: string | undefined): boolean => login !== undefined && (LOGIN.test(login) || isOwn(login));
  if (isAgent(author)) return `its author is ${author}`;
  if (branch && (BRANCH.test(branch) || isOwn(branch))) return `its branch is ${branch}`;
  for (const { id, author: committedBy, message } of commits) {
    const people = [committedBy, ...[...message.matchAll(CO_AUTHOR)].map(([, person = '']) => person.trim())];
    const agent = people.find((person) => ADDRESS.test(person) || isAgent(GITHUB_ADDRESS.exec(person)?.[1]));
    if (agent) return `commit ${shortId(id)} is by ${agent}`;
    const [trailer] = TRAILER.exec(message) ?? FOOTER.exec(message) ?? [];
    if (trailer) return `commit ${shortId(id)} says "${clip(trailer, 80)}"`;
  }
  // A quote of someone else's footer is not this author's.
  const [footer] = FOOTER.exec(text.replace(/^ *>.*/gm, '')) ?? [];
  return footer && `its body has "${footer}"`;
}
