import { evidenceFolder } from '../evidence/paths.ts';
import { currentBranch, remoteDefaultBranch } from '../git/branches.ts';
import { lookUp } from '../git/objects.ts';
import type { Repository } from '../git/repository.ts';
import { listTracked } from '../git/tracked.ts';
import type { Io } from '../os/io.ts';
import { parsePolicy } from '../policy/file.ts';
import { DEFAULT_POLICY_PATH } from '../policy/policy.ts';
import { loadShellGrammar } from '../runners/commands/shell.ts';
import { projectAt } from '../runners/project.ts';
import type { WorkflowStep } from '../runners/runner.ts';
import { planAgentFiles } from './agent-files.ts';
import type { AgentName } from './agents.ts';
import { convertJob, type Gate } from './ci/convert.ts';
import { type CiJob, readJobs } from './ci/workflows.ts';
import { type Needs, needsOf } from './needs.ts';
import type { Sources } from './part.ts';
import { renderPolicy } from './policy-file.ts';
import { findRecipe, printingRecipe, type Recipe, recipeOfPolicy, unknownRunner } from './recipe.ts';
import { editsLeftToUser, findEarlierGate, fitAround, NO_GATE, PLACEHOLDER } from './second-init.ts';
import { findTestFiles, type TestFile } from './test-files.ts';
import { RERUN_WORKFLOW_PATH, renderRerunWorkflow, renderWorkflow, WORKFLOW_PATH } from './workflow.ts';
import type { Content } from './write.ts';

export interface InitRequest {
  runner: string | undefined;
  action: string | undefined;
  strict: boolean;
  trial: boolean;
  force: boolean;
  /** `true` is for whichever agents the repository shows signs of. */
  agents: boolean | AgentName[];
  /** Whether to run the command, and for how long at most. */
  tries: boolean;
  timeout: number | undefined;
}

export interface Plan {
  recipe: Recipe;
  testFiles: TestFile[];
  policy: string;
  /** What to write, by path, and the files of the user's that stay in their place. */
  files: Map<string, Content>;
  kept: string[];
  leaves: string[];
  installs: string[];
  /** No runner was recognised, and only a run can tell whether the command gives a report. */
  isGuess: boolean;
  /** The gate is already set up, and only the agents' files are asked for. */
  onlyAgents: boolean;
  isTrial: boolean;
  /** The project's own job, if that is the gate already. */
  ownGate: CiJob | undefined;
  /** The change that makes the project's own test job the gate. */
  conversion: { job: string; patch: string } | undefined;
  todo: string[];
}

const REPLACE_PLACEHOLDER = `${PLACEHOLDER} in the workflows is a placeholder. Run init again with \`--action OWNER/REPO@REF\` to say where the Action lives.`;

export async function planInit(io: Io, repository: Repository, request: InitRequest): Promise<Plan> {
  await loadShellGrammar();
  const project = projectAt(io, repository.root);
  const jobs = readJobs(project, [WORKFLOW_PATH, RERUN_WORKFLOW_PATH]);
  const tracked = await listTracked(repository);
  const testFiles = findTestFiles(project, tracked);
  const { recipe, ownPolicy } = await chooseRecipe({ project, jobs, tracked, testFiles }, request);
  const hasOwnPolicy = ownPolicy !== undefined;
  const needs = needsOf(project, recipe, tracked);
  const policy = ownPolicy ?? renderPolicy(recipe, needs, request);
  const { name, setup } = parsePolicy(Buffer.from(policy), DEFAULT_POLICY_PATH);

  const earlier = request.force ? NO_GATE : findEarlierGate(project, jobs);
  const { ownGate } = earlier;
  const gate = {
    action: request.action ?? earlier.action ?? PLACEHOLDER,
    isTrial: request.trial || earlier.isTrial,
    folder: evidenceFolder(name),
  };
  const wanted = new Map([
    ...(hasOwnPolicy ? [] : [[DEFAULT_POLICY_PATH, policy] as const]),
    ...(ownGate
      ? []
      : workflowsFor(gate, needs, toolchainFor(recipe, needs, setup), await findDefaultBranch(repository))),
    ...needs.files,
  ]);
  const { files, kept, onlyAgents } = fitAround(project, wanted, { ...earlier, hasOwnPolicy }, request);

  const forAgents = request.agents ? planAgentFiles(repository.root, project, request.agents, gate.action) : undefined;
  const conversion = ownGate || onlyAgents ? undefined : conversionFor(recipe, needs, gate);
  const showsPlaceholder = (files.has(WORKFLOW_PATH) || conversion) && !request.action && gate.action === PLACEHOLDER;
  return {
    recipe,
    testFiles,
    policy,
    files: new Map([...files, ...(forAgents?.files ?? [])]),
    kept,
    leaves: needs.leaves,
    installs: needs.installs,
    isGuess: !hasOwnPolicy && recipe.runners.length === 0,
    onlyAgents,
    isTrial: gate.isTrial,
    ownGate,
    conversion,
    todo: [
      ...(onlyAgents ? [] : needs.todo),
      ...(forAgents?.todo ?? []),
      ...editsLeftToUser(earlier, request),
      ...(showsPlaceholder ? [REPLACE_PLACEHOLDER] : []),
    ],
  };
}

/** A policy that is there already stays, unless a flag asks for another. */
async function chooseRecipe(sources: Sources, request: InitRequest): Promise<{ recipe: Recipe; ownPolicy?: string }> {
  const found = await findRecipe(sources, request.runner);
  const isAskedAnew = request.runner || request.strict || (request.force && found);
  const ownPolicy = isAskedAnew ? undefined : sources.project.read(DEFAULT_POLICY_PATH);
  const policy = ownPolicy === undefined ? undefined : parsePolicy(Buffer.from(ownPolicy), DEFAULT_POLICY_PATH);
  if (policy?.command) {
    const own = recipeOfPolicy(sources, policy, DEFAULT_POLICY_PATH);
    return { recipe: found?.command === own.command ? { ...found, reports: own.reports } : own, ownPolicy };
  }
  const guess = printingRecipe(sources);
  const recipe = found ?? (request.tries ? guess : undefined);
  if (recipe) return { recipe };
  throw unknownRunner(`No test runner was recognised ${guess ? `in ${guess.source}` : 'in this repository'}.`);
}

/** With no CI to copy from, a `setup` of the user's own has to run before the gate too. */
function toolchainFor({ parts, directory }: Recipe, needs: Needs, setup: string | undefined): WorkflowStep[] {
  const hasOwnSetup = !parts.some(({ ci }) => ci) && setup && setup !== needs.setup;
  return hasOwnSetup ? [...needs.steps, { run: setup, 'working-directory': directory }] : needs.steps;
}

function workflowsFor(
  gate: Gate,
  { settings, checkout }: Needs,
  toolchain: WorkflowStep[],
  defaultBranch: string,
): [string, string][] {
  const workflow = renderWorkflow({ ...gate, defaultBranch, toolchain, settings, checkout });
  return [
    [WORKFLOW_PATH, workflow],
    [RERUN_WORKFLOW_PATH, renderRerunWorkflow(gate.action)],
  ];
}

/** Only a step that the policy's whole command stands for can become the gate. */
function conversionFor({ parts, legCommand }: Recipe, { beforeGate }: Needs, gate: Gate): Plan['conversion'] {
  const ci = parts.length === 1 && parts[0]?.isCiStep ? parts[0].ci : undefined;
  const patch = ci && convertJob(ci, { ...gate, command: legCommand, installs: beforeGate });
  return patch ? { job: ci.id, patch } : undefined;
}

async function findDefaultBranch(repository: Repository): Promise<string> {
  const known = await remoteDefaultBranch(repository);
  if (known) return known;
  for (const name of ['main', 'master']) if (await lookUp(repository, `refs/heads/${name}`, 'commit')) return name;
  return (await currentBranch(repository)) ?? 'main';
}
