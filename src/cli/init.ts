import * as z from 'zod';
import { openRepository } from '../git/repository.ts';
import { AGENT_NAMES } from '../init/agents.ts';
import { type InitReport, init } from '../init/init.ts';
import { WORKFLOW_PATH } from '../init/workflow.ts';
import { durationSchema } from '../text/duration.ts';
import { parseSetting } from '../text/setting.ts';
import { oneLine, type Paint } from '../text/terminal.ts';
import { number, plural } from '../text/wording.ts';
import type { Terminal } from './terminal.ts';

interface InitFlags {
  action?: string;
  runner?: string;
  strict?: boolean;
  trial?: boolean;
  agents?: true | string;
  force?: boolean;
  try?: boolean;
  timeout?: string;
}

const actionSchema = z.string().regex(/^[\w.-]+\/[\w.-]+@[\w./-]+$/, 'expected OWNER/REPO@REF');

export async function initCommand(terminal: Terminal, flags: InitFlags): Promise<number> {
  const { action, runner, strict = false, trial = false, agents, force = false } = flags;
  const report = await init(terminal, await openRepository(terminal), {
    action: parseSetting('--action', actionSchema.optional(), action),
    agents:
      typeof agents === 'string'
        ? parseSetting(
            '--agents',
            z.array(z.enum(AGENT_NAMES)),
            agents.split(',').map((name) => name.trim()),
          )
        : Boolean(agents),
    runner,
    strict,
    trial,
    force,
    tries: flags.try ?? true,
    timeout: parseSetting('--timeout', durationSchema.optional(), flags.timeout),
  });
  terminal.answer((paint) => `${render(report, paint).join('\n')}\n`);
  return 0;
}

function render({ runner, command, source, files, tried, conversion, todo }: InitReport, paint: Paint): string[] {
  const lines = command.split('\n').map(oneLine);
  return [
    `Found ${paint('bold', runner)}: ${(lines.length > 1 ? ['', ...lines] : lines).join('\n    ')}`,
    paint('dim', `  from ${oneLine(source)}`),
    '',
    ...files.map(
      ({ path, outcome }) => `  ${paint(outcome === 'kept' ? 'dim' : 'green', outcome.padEnd(7))}  ${oneLine(path)}`,
    ),
    '',
    ...(conversion ? renderConversion(conversion, paint) : []),
    ...(tried ? renderTried(tried, paint) : ['The command was not tried.']),
    '',
    paint('bold', 'Left to do'),
    ...todo.map((task, index) => `  ${index + 1}. ${oneLine(task)}`),
  ];
}

function renderTried({ tests, problems }: NonNullable<InitReport['tried']>, paint: Paint): string[] {
  const counts = Object.entries(tests).flatMap(([status, count]) => (count > 0 ? `${number(count)} ${status}` : []));
  const total = plural(tests.passed + tests.failed + tests.skipped, 'test');
  return [
    `Tried it, and found ${total}${counts.length > 0 ? ': ' : ''}${counts.join(', ')}.`,
    ...(problems.length > 0 ? [paint('red', 'The policy is not ready.')] : []),
    ...problems.map((problem) => `  ${oneLine(problem)}`),
  ];
}

function renderConversion({ job, patch }: NonNullable<InitReport['conversion']>, paint: Paint): string[] {
  return [
    `Your job "${oneLine(job)}" already runs the tests. To run them only once, make that job the gate with this change.`,
    `Then delete ${WORKFLOW_PATH} and receipt-rerun.yml. The change adds no event, so an edit or a review starts no check:`,
    '`publish` runs a failed one again, and after a review that accepts a finding you re-run the job yourself.',
    '',
    // A patch must keep its tabs and line endings to apply.
    ...patch.split('\n').map((line) => {
      const text = line.replace(/[^\t\r]+|\r(?!$)/g, oneLine);
      if (line.startsWith('+')) return paint('green', text);
      return line.startsWith('-') ? paint('red', text) : text;
    }),
  ];
}
