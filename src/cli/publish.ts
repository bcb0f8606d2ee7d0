import { connect } from '../github/connect.ts';
import { pullNumberSchema } from '../github/pull-request.ts';
import { publishInCommit } from '../publish/commit.ts';
import { findPull } from '../publish/find-pull.ts';
import { publish } from '../publish/publish.ts';
import { verdictJson } from '../summary/json.ts';
import { renderVerdict } from '../summary/terminal.ts';
import { CannotCheck } from '../text/errors.ts';
import { parseSetting } from '../text/setting.ts';
import { oneLine, renderNote, renderOutcome } from '../text/terminal.ts';
import { type JudgingFlags, withJob } from './flags.ts';
import { judgeLastRun, printVerdict } from './run.ts';
import { printJson, type Terminal } from './terminal.ts';

type PublishFlags = JudgingFlags & { pr?: string; repo?: string; commit?: boolean };

export async function publishCommand(terminal: Terminal, flags: PublishFlags): Promise<number> {
  if (flags.commit && (flags.pr || flags.repo))
    throw new CannotCheck('--commit does not touch the PR, so it cannot go with --pr or --repo.');
  const number = parseSetting('--pr', pullNumberSchema.optional(), flags.pr);
  const { job, verdict } = await withJob(terminal, flags, {}, async (opened) => ({
    job: opened,
    verdict: await judgeLastRun(opened),
  }));
  if (!verdict.claim) {
    const code = printVerdict(terminal, verdict, flags);
    terminal.tell((paint) => renderNote('Nothing was published.', paint));
    return code;
  }
  terminal.tell((paint) => renderVerdict(verdict, paint));

  if (flags.commit) {
    const changed = await publishInCommit(job, verdict.claim);
    const detail = changed ? 'An empty commit holds the claim. Push it.' : 'HEAD already holds this claim.';
    terminal.tell((paint) => renderOutcome('committed', detail, paint));
    if (flags.json) printJson(terminal, { ...verdictJson(verdict), pr: null, changed });
    return 0;
  }
  const connection = await connect(terminal, job.repository, flags.repo);
  const { github, pull } = await findPull(job.repository, connection, number, flags.repo !== undefined);
  const changed = await publish(job, github, pull, verdict.claim);
  const where = oneLine(pull.html_url ?? `#${pull.number}`);
  terminal.tell((paint) => renderOutcome('published', changed ? where : `${where} already had this claim`, paint));
  if (flags.json) printJson(terminal, { ...verdictJson(verdict), pr: pull.number, changed });
  return 0;
}
