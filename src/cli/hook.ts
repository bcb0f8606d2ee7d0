import { existsSync } from 'node:fs';
import * as z from 'zod';
import { withCheckout } from '../flows/checkout.ts';
import { openGate } from '../flows/gate.ts';
import { countBlocks, verdictOnWork } from '../flows/hook.ts';
import { findRepository, type Repository } from '../git/repository.ts';
import { explainError } from '../model/errors.ts';
import { parseJson } from '../model/receipt.ts';
import { painter, renderError, renderFindings } from '../render/terminal.ts';
import { policyChoice, readUpTo } from './flags.ts';
import { printJson, terminalSession } from './output.ts';

const MOST_BLOCKS = 3;
const MAX_INPUT_BYTES = 16 * 2 ** 20;
const text = z.string().optional().catch(undefined);
const inputSchema = z.object({ cwd: text, session_id: text, sessionId: text, transcript_path: text });

/**
 * Always exits 0. Claude Code, Codex, Gemini CLI and Copilot all take `{"decision": "block"}` on standard output,
 * while they disagree on what other exit codes mean.
 */
export async function hook(flags: { policy?: string }): Promise<number> {
  const raw = process.stdin.isTTY ? '' : String(await readUpTo(process.stdin, MAX_INPUT_BYTES));
  const input = parseJson(raw, inputSchema);
  try {
    if (input?.cwd && existsSync(input.cwd)) process.chdir(input.cwd);
    const repository = await findRepository(process.cwd());
    if (!repository) return 0;
    const objection = await objectionTo(repository, flags.policy);
    let letsGo = false;
    countBlocks(repository, input?.session_id ?? input?.sessionId ?? input?.transcript_path ?? '', (blocks) => {
      letsGo = blocks >= MOST_BLOCKS;
      return objection && !letsGo ? blocks + 1 : 0;
    });
    if (objection && letsGo)
      tell(
        `receipt-check let the agent stop after ${MOST_BLOCKS} blocks in a row. The work has NO passing receipt.\n\n${objection}`,
      );
    else if (objection)
      printJson({ decision: 'block', reason: `The work is not done: it has no passing receipt.\n\n${objection}` });
  } catch (error) {
    // With no way to count, a block could go on for ever.
    tell(`receipt-check could not check this work. ${explainError(error)}`);
  }
  return 0;
}

async function objectionTo(repository: Repository, policy: string | undefined): Promise<string | undefined> {
  const session = terminalSession();
  const plain = painter(false);
  try {
    const verdict = await withCheckout(session, repository, async () =>
      verdictOnWork(session, await openGate(repository, policyChoice(repository, policy))),
    );
    return verdict?.outcome === 'fail'
      ? `${renderFindings(verdict.findings, plain, verdict.highlights.failures)}\`receipt-check run\` shows the tests' output.`
      : undefined;
  } catch (error) {
    session.signal.throwIfAborted();
    return renderError(explainError(error), plain);
  }
}

function tell(message: string): void {
  process.stderr.write(`${message}\n`);
  printJson({ systemMessage: message });
}
