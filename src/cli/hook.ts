import * as z from 'zod';
import { answerStop } from '../hook/hook.ts';
import { PROTOCOL_NAMES } from '../hook/protocols.ts';
import { readUpTo } from '../os/stream.ts';
import { decodeText } from '../text/encoding.ts';
import { parseSetting } from '../text/setting.ts';
import { policyChoice } from './flags.ts';
import { printJson, type Terminal } from './terminal.ts';

const MAX_INPUT_BYTES = 16 * 2 ** 20;

/** Always exits 0: agents disagree on what other exit codes mean. */
export async function hookCommand(terminal: Terminal, flags: { policy?: string; agent?: string }): Promise<number> {
  const input = terminal.stdin().isTTY ? '' : decodeText(await readUpTo(terminal.stdin(), MAX_INPUT_BYTES));
  const agent = parseSetting('--agent', z.enum(PROTOCOL_NAMES).optional(), flags.agent);
  const reply = await answerStop(terminal, {
    input,
    agent,
    choose: (at, repository) => policyChoice(at, repository, flags.policy),
  });
  if (reply) printJson(terminal, terminal.secrets.hideIn(reply));
  return 0;
}
