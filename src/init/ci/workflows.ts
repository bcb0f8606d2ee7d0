/** The project's GitHub workflows, as far as `init` reads them. */
import { type Document, isNode, parseDocument, visit } from 'yaml';
import * as z from 'zod';
import { doesNotParse, lineAt } from '../../runners/json.ts';
import type { Project } from '../../runners/project.ts';

const table = z.record(z.string(), z.unknown());
const optionalTable = table.optional().catch(undefined);
const defaults = z
  .looseObject({ run: z.looseObject({ 'working-directory': z.string().optional() }) })
  .optional()
  .catch(undefined);
const stepSchema = z.looseObject({
  uses: z.string().optional(),
  run: z.coerce.string().optional(),
  with: optionalTable,
  env: optionalTable,
  'working-directory': z.string().optional(),
});
const jobSchema = z.looseObject({
  steps: z.array(stepSchema.transform(asRun)).catch([]),
  strategy: z.object({ matrix: optionalTable }).optional().catch(undefined),
  env: optionalTable,
  defaults,
});
const workflowSchema = z.looseObject({ jobs: z.record(z.string(), jobSchema), env: optionalTable, defaults });

export type Step = z.output<typeof stepSchema>;

/** An Action that only runs a command, as that command. */
function asRun(step: Step): Step {
  const { uses = '', with: given = {}, ...rest } = step;
  const isGradle = /^gradle\/(?:gradle-build-action|actions\/setup-gradle)@/.test(uses);
  if (isGradle && given.arguments && !given['gradle-version'])
    return { ...rest, run: `./gradlew ${String(given.arguments).replace(/\s+/g, ' ').trim()}` };
  if (uses.startsWith('actions-rs/cargo@') && !given['use-cross'])
    return { ...rest, run: ['cargo', given.command, given.args].filter(Boolean).join(' ') };
  return step;
}

/** Whether it checks out this repository, which an expression may name, and not another one that the tests need. */
export function isOwnCheckout(step: Step): boolean {
  const repository = String(step.with?.repository ?? '');
  const isOwn = !repository || /\bgithub\.(?:repository|event)\b/.test(repository);
  return isOwn && step.uses?.startsWith('actions/checkout@') === true;
}

/** The step that runs the Action as a gate. Hosted under another name, it is known by the step that uploads its receipt. */
export function gateStepOf({ job: { steps } }: CiJob): Step | undefined {
  const uploaded = steps.flatMap((step) => /\bsteps\.([\w-]+)\.outputs\.receipt\b/.exec(String(step.if))?.[1] ?? []);
  const isTheAction = ({ uses, id }: Step): boolean =>
    uses !== undefined && (uses.includes('/receipt-check@') || uploaded.includes(String(id)));
  return steps.find((step) => isTheAction(step) && !/rerun|audit/.test(`${step.with?.mode}`));
}

export interface CiJob {
  path: string;
  text: string;
  id: string;
  workflow: z.output<typeof workflowSchema>;
  job: z.output<typeof jobSchema>;
}

/** A workflow's events, in the longest of the three forms that `on` may take. */
export function eventsOf({ on }: CiJob['workflow']): Record<string, unknown> {
  return table.safeParse(on).data ?? Object.fromEntries([on].flat().map((event) => [event, null]));
}

/** Every job that runs for a push or a PR. */
export function readJobs(project: Project, except: readonly string[]): CiJob[] {
  return project.find('.github/workflows/*.{yml,yaml}').flatMap((path) => {
    const text = project.read(path) ?? '';
    const workflow = except.includes(path) ? undefined : parseWorkflow(path, text);
    if (!workflow || !['push', 'pull_request', 'workflow_call'].some((event) => event in eventsOf(workflow))) return [];
    return Object.entries(workflow.jobs).map(([id, job]) => ({ path, text, id, workflow, job }));
  });
}

/** Undefined for a file with no jobs, such as one that is commented out. */
function parseWorkflow(path: string, text: string): CiJob['workflow'] | undefined {
  const document = parseDocument(text, { merge: true, prettyErrors: false });
  const fault = faultIn(document);
  if (fault) throw doesNotParse(path, lineAt(text, fault.at), fault.reason);
  if (!document.get('jobs')) return undefined;
  const { data, error } = workflowSchema.safeParse(document.toJS());
  const [issue] = error?.issues ?? [];
  if (!issue) return data;
  const node = document.getIn(issue.path, true);
  throw doesNotParse(
    path,
    lineAt(text, isNode(node) ? node.range?.[0] : 0),
    `${issue.path.join('.')}: ${issue.message}`,
  );
}

/** The first reason why a document has no value, and its offset. */
export function faultIn(document: Document): { at: number; reason: string } | undefined {
  const faults = document.errors.map(({ pos: [at], message }) => ({ at, reason: message }));
  visit(document, {
    Alias: (_, alias) => {
      if (!alias.resolve(document))
        faults.push({ at: alias.range?.[0] ?? 0, reason: `*${alias.source} has no anchor` });
    },
  });
  return faults[0];
}
