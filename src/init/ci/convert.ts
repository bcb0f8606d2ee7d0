/** The change that turns the project's own test step into the Action. The rest of its job stays as it is. */
import * as z from 'zod';
import { simpleCommands } from '../../runners/commands/shell.ts';
import { changesShell } from '../variables.ts';
import { expr } from '../workflow.ts';
import { type Edit, patchOf } from './patch.ts';
import type { TestJob } from './test-job.ts';
import { eventsOf, isOwnCheckout } from './workflows.ts';

export interface Gate {
  action: string;
  isTrial: boolean;
  /** The evidence folder. */
  folder: string;
  /** It overrides the policy's, for a test command that differs between the legs of a matrix. */
  command?: string | undefined;
  /** What the test step installed, and the policy's command does not. */
  installs?: string[];
}

const table = z.record(z.string(), z.unknown()).catch({});

/** On the other events of a PR, checking out its head could hand it secrets. A caller may not grant what the gate reads. */
const isPlainEvent = (event: string): boolean => !/^pull_request_|^workflow_call$/.test(event);

/**
 * It never touches `on`, an `if`, `needs` or `concurrency`, so whatever runs after the change also ran before it.
 * Undefined for a job that cannot be the gate on those terms.
 */
export function convertJob(ci: TestJob, gate: Gate): string | undefined {
  const { job, workflow, id, index } = ci;
  // In a trial the step passes though tests fail, which would start whatever waits for them.
  if (gate.isTrial || !checksPullRequests(eventsOf(workflow)) || !canBeSplit(ci)) return undefined;
  const edits: Edit[] = [{ path: ['jobs', id, 'steps', index], value: gateSteps(ci, gate) }];
  const granted = job.permissions ?? workflow.permissions;
  // `read-all` and `write-all` are enough as they are.
  if (typeof granted !== 'string') {
    const needed = ['contents', 'pull-requests', 'actions'].filter((name) => table.parse(granted)[name] !== 'write');
    const permissions = { ...table.parse(granted), ...Object.fromEntries(needed.map((name) => [name, 'read'])) };
    edits.push(
      job.permissions
        ? { path: ['jobs', id, 'permissions'], grown: permissions }
        : { path: ['jobs', id, 'steps'], value: { permissions }, beside: 'before' },
    );
  }
  const checkout = job.steps.find(isOwnCheckout);
  if (checkout && !checkout.with?.ref) {
    const grown = { ...checkout, with: { ...checkout.with, ref: expr('github.event.pull_request.head.sha') } };
    edits.push({ path: ['jobs', id, 'steps', job.steps.indexOf(checkout)], grown });
  }
  return patchOf(ci.path, ci.text, edits);
}

/**
 * On `closed`, a checkout of the head would take the place of the merged code. A PR that a filter of paths leaves out
 * would wait for a required check for ever.
 */
function checksPullRequests(events: Record<string, unknown>): boolean {
  const filters = table.parse(events.pull_request);
  if ('paths' in filters || 'paths-ignore' in filters) return false;
  const types = [filters.types ?? 'synchronize'].flat();
  const isOnEachPush = 'pull_request' in events && types.includes('synchronize') && !types.includes('closed');
  return isOnEachPush && Object.keys(events).every(isPlainEvent);
}

/** Each part of the test step gets a shell of its own, which an earlier `exit`, `cd` or variable does not reach. */
function canBeSplit({ command, lines: { before, tests, after } }: TestJob): boolean {
  const earlier = [...before, ...(after.length > 0 ? tests : [])]
    .flatMap((line) => simpleCommands(line))
    .map(({ text }) => text);
  const affectsLaterLines = (text: string): boolean =>
    /\b(?:exit|exec|return|trap)\b/.test(text) || (after.length > 0 && changesShell(text));
  return command !== undefined && !earlier.some(affectsLaterLines);
}

function gateSteps({ job, index, lines }: TestJob, { action, folder, command, installs = [] }: Gate): object[] {
  const { run: _, shell, 'working-directory': directory, id = 'gate', name, ...kept } = job.steps[index] ?? {};
  const rest = (script: string[]): object[] =>
    script.length > 0 ? [{ ...kept, shell, 'working-directory': directory, run: script.join('\n') }] : [];
  const hasMatrix = job.strategy !== undefined;
  const given = {
    ...(command && { command }),
    ...(hasMatrix && { claim: expr('strategy.job-index == 0') }),
  };
  const upload = {
    if: expr(`!cancelled() && steps.${id}.outputs.receipt`),
    uses: 'actions/upload-artifact@v7',
    'continue-on-error': true,
    with: {
      name: hasMatrix ? `receipt-${expr('strategy.job-index')}` : 'receipt',
      path: folder,
      'include-hidden-files': true,
      overwrite: true,
      'retention-days': 14,
    },
  };
  const step = { name, id, uses: action, ...kept, with: Object.keys(given).length > 0 ? given : undefined };
  return [...rest([...lines.before, ...installs]), step, upload, ...rest(lines.after)];
}
