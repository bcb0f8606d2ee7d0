import { withCheckout } from '../flows/checkout.ts';
import { findPull } from '../flows/find-pull.ts';
import { openGate } from '../flows/gate.ts';
import { publish } from '../flows/publish.ts';
import { verifyLastRun } from '../flows/verify.ts';
import { openRepository } from '../git/repository.ts';
import { pullNumberSchema } from '../model/pull-request.ts';
import { parseSetting } from '../model/setting.ts';
import { verdictJson } from '../render/json.ts';
import { oneLine, renderOutcome, renderVerdict } from '../render/terminal.ts';
import { connect } from './connection.ts';
import { declaredBy, type JudgingFlags, policyChoice } from './flags.ts';
import { paintFor, printJson, printVerdict, terminalSession } from './output.ts';

export async function publishCommand(flags: JudgingFlags & { pr?: string; repo?: string }): Promise<number> {
  const number = parseSetting('--pr', pullNumberSchema.optional(), flags.pr);
  const declared = declaredBy(flags);
  const repository = await openRepository(process.cwd());
  const session = terminalSession();
  const { gate, verdict } = await withCheckout(session, repository, async () => {
    const opened = await openGate(repository, policyChoice(repository, flags.policy));
    return { gate: opened, ...(await verifyLastRun(session, opened, { declared })) };
  });
  if (!verdict.claim) return printVerdict(verdict, flags);
  const paint = paintFor(process.stderr);
  process.stderr.write(renderVerdict(verdict, paint));

  const { github, pull } = await findPull(
    repository,
    await connect(session, repository, flags.repo),
    number,
    flags.repo !== undefined,
  );
  const changed = await publish(session, gate, github, pull, verdict.claim);
  const where = oneLine(pull.html_url ?? `#${pull.number}`);
  process.stderr.write(renderOutcome('published', changed ? where : `${where} already had this claim`, paint));
  if (flags.json) printJson({ ...verdictJson(verdict), pr: pull.number, changed });
  return 0;
}
