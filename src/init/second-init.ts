/** What `init` does about a gate, or files of the same names, that are there already. */
import { DEFAULT_POLICY_PATH } from '../policy/policy.ts';
import type { Project } from '../runners/project.ts';
import { CannotCheck } from '../text/errors.ts';
import { type CiJob, gateStepOf, readJobs } from './ci/workflows.ts';
import type { InitRequest, Plan } from './plan.ts';
import { RERUN_WORKFLOW_PATH, WORKFLOW_PATH } from './workflow.ts';
import type { Content } from './write.ts';

export const PLACEHOLDER = 'OWNER/receipt-check@v1';

export interface EarlierGate {
  hasWorkflow: boolean;
  /** The project's own job, if that is the gate. */
  ownGate?: CiJob | undefined;
  /** The flags that it was written with, so that they need not be given again. */
  action?: string | undefined;
  isTrial: boolean;
}

export const NO_GATE: EarlierGate = { hasWorkflow: false, isTrial: false };

/** `jobs` are the project's own. */
export function findEarlierGate(project: Project, jobs: readonly CiJob[]): EarlierGate {
  const step = [...jobs, ...readJobs(project, [])].map(gateStepOf).find(Boolean);
  const ownGate = jobs.find(gateStepOf);
  return {
    hasWorkflow: ownGate !== undefined || project.mentions(/id: gate|receipt-check@/, WORKFLOW_PATH),
    ownGate,
    action: step?.uses,
    isTrial: String(step?.with?.enforce) === 'false',
  };
}

/**
 * Sorts the wanted files into those to write and those that stay as the user has them. Unless a flag asks for other
 * files, a second `init` only tries the policy again, or only adds the agents' files.
 */
export function fitAround(
  project: Project,
  wanted: ReadonlyMap<string, string>,
  earlier: EarlierGate & { hasOwnPolicy: boolean },
  request: InitRequest,
): Pick<Plan, 'files' | 'kept' | 'onlyAgents'> {
  const { hasOwnPolicy, hasWorkflow, ownGate } = earlier;
  const own = [...(hasOwnPolicy ? [DEFAULT_POLICY_PATH] : []), ...(ownGate ? [ownGate.path] : [])];
  if (request.force) return { files: new Map(wanted), kept: own, onlyAgents: false };

  const taken = [...wanted].filter(([path, text]) => (project.read(path) ?? text) !== text).map(([path]) => path);
  const filled = request.action ? fillPlaceholder(project, request.action) : new Map<string, Content>();
  const isOtherAction = request.action !== undefined && request.action !== earlier.action && filled.size === 0;
  const asksAnew = request.strict || request.runner || (request.trial && !earlier.isTrial) || isOtherAction;
  const isSetUp = hasOwnPolicy && hasWorkflow;
  if (taken.length > 0 && (asksAnew || !(isSetUp || request.agents)))
    throw new CannotCheck(
      `Nothing was written, because it would overwrite ${taken.join(' and ')}. Add --force to allow that.`,
    );

  const present = [...wanted.keys()].filter((path) => project.read(path) !== undefined);
  const files = new Map([...wanted].filter(([path]) => !present.includes(path)));
  if (taken.includes(WORKFLOW_PATH)) files.delete(RERUN_WORKFLOW_PATH);
  return {
    files: new Map<string, Content>([...files, ...filled]),
    kept: [...own, ...present].filter((path) => !filled.has(path)),
    onlyAgents: Boolean(request.agents) && !asksAnew && (isSetUp || taken.length > 0),
  };
}

/** What the flags ask of a gate in the project's own job, where `init` changes nothing but the placeholder. */
export function editsLeftToUser(
  { ownGate, isTrial, action: present }: EarlierGate,
  { trial, action }: InitRequest,
): string[] {
  const edits = [
    ...(action && action !== present && present !== PLACEHOLDER ? [`\`uses: ${action}\``] : []),
    ...(trial && !isTrial ? ['the input `enforce: false`'] : []),
  ];
  if (!ownGate || edits.length === 0) return [];
  return [`Give the gate's step in ${ownGate.path} ${edits.join(' and ')}. init does not edit a job of your own.`];
}

/** For each workflow that still has the placeholder, the edit that puts `action` in its place. */
function fillPlaceholder(project: Project, action: string): Map<string, Content> {
  const fill = (text: string): string => text.replaceAll(`uses: ${PLACEHOLDER}`, `uses: ${action}`);
  const paths = project.find('.github/workflows/*.{yml,yaml}');
  return new Map(
    paths.filter((path) => project.read(path)?.includes(`uses: ${PLACEHOLDER}`)).map((path) => [path, fill]),
  );
}
