import { join } from 'node:path';
import * as z from 'zod';
import type { Repository } from '../git/repository.ts';
import { readIfPresent, writeAtomically } from '../os/files.ts';
import { formatJson, parseJson } from '../text/json.ts';

export const MOST_BLOCKS = 3;

const MOST_SESSIONS = 20;

const tallySchema = z.array(z.tuple([z.string(), z.object({ blocks: z.int(), letGo: z.string().optional() })]));

/**
 * Counts this stop and tells whether to block it, given the work that is objected to, if any. After too many blocks in a row the agent is
 * let go, and is not held again until the work changes.
 */
export function countStop(repository: Repository, agentSession: string, objectedTo: string | undefined): boolean {
  const path = join(repository.stateDir, 'hook-blocks.json');
  const tally = new Map(parseJson(String(readIfPresent(path)), tallySchema));
  const { blocks = 0, letGo } = tally.get(agentSession) ?? {};
  // Taken out first, so that it goes back in as the newest.
  const wasCounted = tally.delete(agentSession);
  if (!wasCounted && objectedTo === undefined) return false;
  const isBlocked = objectedTo !== undefined && objectedTo !== letGo && blocks < MOST_BLOCKS;
  if (objectedTo !== undefined)
    tally.set(agentSession, isBlocked ? { blocks: blocks + 1 } : { blocks: 0, letGo: objectedTo });
  writeAtomically(path, formatJson([...tally].slice(-MOST_SESSIONS)));
  return isBlocked;
}
