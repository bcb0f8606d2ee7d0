/** An organisation's policy: the keys that judge, which a repository can tighten and not loosen. */

import * as z from 'zod';
import { FINDING_CODES } from '../findings/codes.ts';
import { subtract } from '../results/lists.ts';
import { parseSettings } from './file.ts';
import { type Policy, policySchema } from './policy.ts';

const { shape } = policySchema;
/** Without their defaults: a key that is not written neither binds a repository nor is overruled. */
const JUDGING_KEYS = {
  rules: shape.rules.unwrap().optional(),
  'accept-from': shape['accept-from'].unwrap().optional(),
  'claims-from': shape['claims-from'].unwrap().optional(),
  agents: shape.agents.unwrap().optional(),
  exempt: shape.exempt.unwrap().optional(),
};
const orgSchema = z.strictObject(JUDGING_KEYS);
type JudgingKeys = z.output<typeof orgSchema>;

export interface OrgPolicy {
  path: string;
  sha256: string;
  keys: JudgingKeys;
}

export function parseOrgPolicy(bytes: Uint8Array, source: string): JudgingKeys {
  return parseSettings(orgSchema, bytes, source);
}

/** Those that a repository's own policy writes out. */
export function judgingKeysIn(bytes: Uint8Array, source: string): JudgingKeys {
  return parseSettings(z.object(JUDGING_KEYS), bytes, source);
}

/** From loose to tight. */
const LEVELS = ['off', 'warning', 'error'] as const;
const ACCEPT_FROM = ['author', 'maintainer'] as const;
const CLAIMS_FROM = ['agents', 'everyone'] as const;

/** The value in force for each key that the organisation sets, and a line for each of the repository's that gave way. */
export function tighten(org: JudgingKeys, own: JudgingKeys): { keys: Partial<Policy>; overruled: string[] } {
  const keys: Partial<Policy> = {};
  const overruled: string[] = [];
  const tighter = <T extends string>(name: string, order: readonly T[], least: T, wanted: T = least): T => {
    if (order.indexOf(wanted) >= order.indexOf(least)) return wanted;
    overruled.push(`${name} is ${least}, not ${wanted}`);
    return least;
  };

  if (org.rules) {
    const rules = { ...own.rules };
    for (const code of FINDING_CODES) {
      const least = org.rules[code];
      if (least) rules[code] = tighter(`rules.${code}`, LEVELS, least, rules[code]);
    }
    keys.rules = rules;
  }
  if (org['accept-from'])
    keys['accept-from'] = tighter('accept-from', ACCEPT_FROM, org['accept-from'], own['accept-from']);
  if (org['claims-from'])
    keys['claims-from'] = tighter('claims-from', CLAIMS_FROM, org['claims-from'], own['claims-from']);
  if (org.agents) keys.agents = [...new Set([...org.agents, ...(own.agents ?? [])])];
  if (org.exempt) {
    const allowed = new Set(org.exempt.map((login) => login.toLowerCase()));
    const wanted = own.exempt ?? org.exempt;
    keys.exempt = wanted.filter((login) => allowed.has(login.toLowerCase()));
    overruled.push(...subtract(wanted, keys.exempt).map((login) => `${login} is not exempt`));
  }
  return { keys, overruled };
}
