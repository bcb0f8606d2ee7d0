import { existsSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { isOthersFailure } from '../blame/rules.ts';
import type { Verdict } from '../check/verdict.ts';
import { withCheckout } from '../checkout/with-checkout.ts';
import { findRepository, type Repository } from '../git/repository.ts';
import { openJob, type PolicyChoice } from '../job/open.ts';
import { entryAt, readIfPresent } from '../os/files.ts';
import type { Io } from '../os/io.ts';
import { describeUntried } from '../summary/breaks.ts';
import { withWarnings, worthASection } from '../summary/phrases.ts';
import { renderFindings } from '../summary/terminal.ts';
import { explainError } from '../text/errors.ts';
import { parseJson } from '../text/json.ts';
import { oneLine, painter, renderError } from '../text/terminal.ts';
import { someOf } from '../text/wording.ts';
import {
  allowReply,
  blockReply,
  callsOurHook,
  isPause,
  messageReply,
  OWN_HOOK_FILES,
  type ProtocolName,
  protocolOf,
  stopSchema,
} from './protocols.ts';
import { sayOnce } from './said.ts';
import { countStop, MOST_BLOCKS } from './tally.ts';
import { verdictOnWork } from './work.ts';

type ChoosePolicy = (at: Io, repository: Repository) => PolicyChoice;
/** `work` names the work that the agent is held for. Without it, the text is for the person alone. */
type Objection = { text: string; work?: string } | undefined;

const NOT_ITS_FAILURE =
  'receipt-check let the agent stop, since the failing tests are not its own. The work has NO passing receipt, and nothing else about it was checked.';

const plain = painter(false);

export interface HookCall {
  /** What the agent sent. */
  input: string;
  /** The agent whose settings the hook was installed in, if the command says. */
  agent: ProtocolName | undefined;
  choose: ChoosePolicy;
}

/** Answers an agent that wants to stop. No answer lets it. */
export async function answerStop(io: Io, { input, agent, choose }: HookCall): Promise<object | undefined> {
  const stop = parseJson(input, stopSchema) ?? {};
  // Other agents read Claude Code's settings too, so there the input knows better than the flag.
  const protocol = agent && agent !== 'claude' ? agent : protocolOf(stop);
  const tell = (message: string): object => {
    io.log.warn(message);
    return messageReply(protocol, message);
  };
  const allow = allowReply(protocol);
  if (isPause(protocol, stop)) return allow;
  try {
    const there = {
      ...io,
      cwd: [stop.cwd, ...(stop.workspace_roots ?? [])].find((cwd) => cwd && existsSync(cwd)) ?? io.cwd,
    };
    const repository = await gatedRepository(there, choose);
    if (!repository || (agent === 'claude' && hasOwnHook(repository, protocol))) return allow;
    // Our runs would switch commits under that work. A server may run for the whole session, so the person is told.
    if (stop.background_tasks?.length)
      return tell('receipt-check does not check the work while a background task runs.');
    const objection = await objectionTo(there, repository, choose(there, repository));
    const session = stop.session_id ?? stop.sessionId ?? stop.conversation_id ?? stop.transcript_path ?? '';
    if (countStop(repository, session, objection?.work))
      return blockReply(protocol, `The work is not done: it has no passing receipt.\n\n${objection?.text}`);
    const letGo = `receipt-check let the agent stop after ${MOST_BLOCKS} blocks in a row. The work has NO passing receipt.`;
    return objection ? tell(objection.work ? `${letGo}\n\n${objection.text}` : objection.text) : allow;
  } catch (error) {
    // With no way to count, a block could go on for ever.
    return tell(`receipt-check could not check this work. ${explainError(error)}`);
  }
}

/** An agent with a hook file of its own calls twice for one stop. Only the call from that file is answered. */
function hasOwnHook({ root }: Repository, protocol: ProtocolName): boolean {
  const file = new Map(Object.entries(OWN_HOOK_FILES)).get(protocol);
  return file !== undefined && callsOurHook(String(readIfPresent(join(root, file))));
}

/** The agent may be in a submodule or in a clone inside the project. The work is that of the nearest one with a policy. */
async function gatedRepository(io: Io, choose: ChoosePolicy): Promise<Repository | undefined> {
  const innermost = await findRepository(io);
  const around = async ({ root }: Repository): Promise<Repository | undefined> =>
    dirname(root) === root ? undefined : findRepository({ ...io, cwd: dirname(root) });
  for (let each = innermost; each; each = await around(each))
    if (entryAt(resolve(each.root, choose(io, each).path))) return each;
  return innermost;
}

async function objectionTo(io: Io, repository: Repository, choice: PolicyChoice): Promise<Objection> {
  try {
    const judged = await withCheckout(io, repository, () => verdictOnWork(openJob(io, repository, choice)));
    if (!judged) return undefined;
    if ('paths' in judged) {
      const text = askToCommit(judged.paths);
      return { text, work: judged.tree ?? text };
    }
    const { verdict, isReused, tree } = judged;
    if (verdict.claim) return newsOf(repository, verdict);
    const found = renderFindings(worthASection(verdict), plain, verdict.highlights.failures);
    if (isOthersFailure(verdict.findings, verdict.receipts))
      return { text: `${NOT_ITS_FAILURE}\n\n${found.trimEnd()}` };
    const next = isReused
      ? 'This is from the last run, since no file has changed. If you fixed something else, run `receipt-check run --base`.'
      : "Commit what you change, and it is checked when you next stop. `receipt-check run --base` shows the tests' output.";
    return { text: found + next, work: tree ?? verdict.head };
  } catch (error) {
    io.signal.throwIfAborted();
    const text = renderError(explainError(error), plain);
    return { text, work: text };
  }
}

function askToCommit(paths: readonly string[]): string {
  return `Not committed: ${oneLine(someOf(paths, 20))}\nCommit your changes, and put generated files in .gitignore. If you are not allowed to commit, stop again, and the work is tested as it is.`;
}

/** What the person should know of work that may stop: a run's warnings once, whoever made it, and a request at every stop. */
function newsOf(repository: Repository, verdict: Verdict): Objection {
  const { findings, receipts } = verdict;
  const isNew = sayOnce(repository, 'warnings', receipts.map(({ startedAt }) => startedAt).join());
  const requests = findings.filter(({ requested }) => requested);
  const warnings = isNew ? findings.filter(({ requested, accepted }) => !requested && !accepted) : [];
  const passes = `receipt-check passes the work${withWarnings({ ...verdict, findings: warnings })}.`;
  const introduction = verdict.outcome === 'fail' ? 'It also found this.' : passes;
  const news = [
    requests.length > 0 &&
      `The agent asks you to accept what receipt-check found.\n\n${renderFindings(requests, plain)}`,
    warnings.length > 0 && `${introduction}\n\n${renderFindings(warnings, plain)}`,
    isNew &&
      describeUntried(verdict)
        .map((line) => `receipt-check: ${line}`)
        .join('\n'),
  ].filter(Boolean);
  return news.length > 0 ? { text: news.join('').trimEnd() } : undefined;
}
