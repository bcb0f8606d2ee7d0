import type { Policy } from '../policy/policy.ts';
import { HIDDEN } from '../secrets/finder.ts';
import type { Secrets } from '../secrets/secrets.ts';
import type { Evidence } from './evidence.ts';
import type { Content } from './readings.ts';
import { settingsOf } from './receipt.ts';

/**
 * A receipt on disk has `***` where the command or a setting had a secret. This puts the policy's own text back wherever
 * the two differ in nothing else, so that no rule takes a hidden or renewed secret for another setting.
 */
export function withPolicyText(
  evidence: Evidence,
  { policy, secrets }: { policy: Policy; secrets: Secrets },
): Evidence {
  const fits = (recorded: string, today: string): boolean =>
    recorded.includes(HIDDEN) && [today, secrets.hide(today)].some((text) => couldBe(recorded, text));
  // The casts hold because a string is only ever replaced by a string, in the same place.
  const restore = <T>(recorded: T, today: unknown): T => {
    if (typeof recorded === 'string')
      return typeof today === 'string' && fits(recorded, today) ? (today as T) : recorded;
    if (!recorded || typeof recorded !== 'object' || !today) return recorded;
    const entries = Object.entries(recorded).map(([key, each]) => [key, restore(each, Object(today)[key])]);
    return (Array.isArray(recorded) ? entries.map(([, each]) => each) : Object.fromEntries(entries)) as T;
  };
  const withPhrases = <T extends Content>(
    content: T,
    asked?: { contains?: string[] | undefined; absent?: string[] | undefined },
  ): T => {
    const phrases = [...(asked?.absent ?? []), ...(asked?.contains ?? [])];
    const mentions = content.mentions?.flatMap((each) => [
      each,
      ...phrases.filter((phrase) => secrets.hide(phrase) === each),
    ]);
    return mentions ? { ...content, mentions } : content;
  };
  const { receipt } = evidence;
  return {
    ...evidence,
    receipt: {
      ...restore(receipt, {
        command: policy.command,
        settings: settingsOf(policy),
        checks: receipt.checks?.map(({ name }) => ({ command: policy.checks[name] })),
      }),
      artifacts: receipt.artifacts.map((each) => withPhrases(each, policy.artifacts[each.entry])),
      probes: receipt.probes.map((each) =>
        each.content ? { ...each, content: withPhrases(each.content, policy.probes[each.entry]) } : each,
      ),
    },
  };
}

/** `***` stands for a part of one word, so it cannot cover an argument that was added. */
function couldBe(recorded: string, text: string): boolean {
  const [ours, theirs] = [recorded.split(/\s/), text.split(/\s/)];
  const fits = (word: string, other = ''): boolean => {
    const [start = '', ...rest] = word.split(HIDDEN);
    const end = rest.at(-1);
    if (end === undefined) return word === other;
    return other.length > start.length + end.length && other.startsWith(start) && other.endsWith(end);
  };
  return ours.length === theirs.length && ours.every((word, index) => fits(word, theirs[index]));
}
