import { join } from 'node:path';
import { notIgnored } from '../git/branches.ts';
import type { Repository } from '../git/repository.ts';
import type { Job } from '../job/job.ts';
import { jobUnder } from '../job/open.ts';
import type { Io } from '../os/io.ts';
import { DEFAULT_POLICY_PATH } from '../policy/policy.ts';
import { subtract } from '../results/lists.ts';
import { countResults } from '../results/results.ts';
import { formatCommand } from '../text/command-line.ts';
import { pathMatcher } from '../text/glob.ts';
import { someOf } from '../text/wording.ts';
import { committedOutput } from './committed-output.ts';
import { aboutLeftovers, linesToIgnore, patternForOutput, withLines } from './ignore.ts';
import { type InitRequest, type Plan, planInit } from './plan.ts';
import { renderIgnore } from './policy-file.ts';
import { aboutTestsNotRun, problemsOf } from './readiness.ts';
import { unknownRunner } from './recipe.ts';
import { type Tried, tryCommand } from './try.ts';
import { WORKFLOW_PATH } from './workflow.ts';
import { appended, type Content, type Outcome, writeContent } from './write.ts';

export interface InitReport {
  runner: string;
  command: string;
  source: string;
  files: { path: string; outcome: Outcome }[];
  /** Undefined if the command was not tried. The policy is ready if there are no problems. */
  tried: { tests: ReturnType<typeof countResults>; problems: string[] } | undefined;
  /** Only without a try, so that the first screen stays short. */
  conversion: Plan['conversion'];
  todo: string[];
}

const TRY_TIMEOUT_MS = 600_000;

/** Sets the gate up, and tries its command. */
export async function init(io: Io, repository: Repository, request: InitRequest): Promise<InitReport> {
  const { root } = repository;
  const plan = await planInit(io, repository, request);
  const { recipe } = plan;
  const job = jobToTry(io, repository, plan.policy, request.timeout);
  let tried = plan.isGuess ? await tryCommand(job) : undefined;
  if (plan.isGuess && !tried) throw unknownRunner(`No test runner was recognised in ${recipe.source}.`);
  if (tried && (tried.run.reports.unreadable.length > 0 || tried.run.reports.paths.length === 0))
    throw unknownRunner(`No test runner was recognised in ${recipe.source}, and what it prints is no report.`);

  const files = new Map(plan.kept.map((path): [string, Outcome] => [path, 'kept']));
  const write = (path: string, content: Content): void => {
    const outcome = writeContent(join(root, path), content);
    if (!files.has(path)) files.set(path, outcome);
  };
  for (const [path, content] of plan.files) write(path, content);
  const ignore = async (leaves: string[]): Promise<void> => {
    const lines = await linesToIgnore(repository, leaves, recipe.directory);
    if (lines.length > 0) write('.gitignore', (text) => withLines(text, lines));
  };
  await ignore(plan.leaves);
  // The files are there first, so that a linter in the command sees them, as it will in every later run.
  if (request.tries && !plan.onlyAgents) tried ??= await tryCommand(job);

  await ignore([...new Set(tried?.left.flatMap(patternForOutput))]);

  const outputs =
    tried && plan.files.has(DEFAULT_POLICY_PATH) ? await committedOutput(repository, tried.rewritten) : [];
  if (outputs.length > 0) write(DEFAULT_POLICY_PATH, appended(plan.policy, renderIgnore(outputs)));

  const isOutput = pathMatcher(outputs);
  tried &&= { ...tried, changed: tried.changed.filter((path) => !isOutput(path)) };
  const left = await notIgnored(repository, tried?.left ?? []);
  const problems = tried ? [...problemsOf(tried, recipe, plan.testFiles), ...aboutLeftovers(left)] : [];
  return {
    runner: recipe.runners.map(({ name }) => name).join(' and ') || 'a command',
    command: recipe.command,
    source: recipe.source,
    files: [...files].map(([path, outcome]) => ({ path, outcome })),
    tried: tried && { tests: countResults(tried.run.results), problems },
    conversion: request.tries ? undefined : plan.conversion,
    todo: [
      ...plan.todo,
      ...(plan.onlyAgents ? [] : aboutTestsNotRun(recipe, plan.testFiles, tried)),
      ...(await aboutHiddenFiles(repository, files)),
      ...(tried && problems.length > 0 ? repairs(plan, tried) : nextSteps(plan, request)),
    ],
  };
}

function jobToTry(io: Io, repository: Repository, policy: string, timeout: number | undefined): Job {
  const choice = { path: DEFAULT_POLICY_PATH, isRequired: true, overrides: {} };
  const job = jobUnder(io, repository, choice, Buffer.from(policy));
  return {
    ...job,
    // npx must not fetch a runner that the project has not installed.
    env: { ...io.env, npm_config_yes: 'false' },
    policy: { ...job.policy, timeout: timeout ?? Math.min(job.policy.timeout, TRY_TIMEOUT_MS) },
  };
}

/** A `.gitignore` with `.*` in it would leave the whole gate out of the commit. */
async function aboutHiddenFiles(repository: Repository, files: ReadonlyMap<string, Outcome>): Promise<string[]> {
  const written = [...files.keys()].filter((path) => files.get(path) === 'written');
  const hidden = subtract(written, await notIgnored(repository, written));
  const add = formatCommand(['git', 'add', '--force', ...hidden]);
  return hidden.length > 0 ? [`Your .gitignore hides files that must be committed. Run: ${add}`] : [];
}

function repairs({ recipe: { parts }, installs }: Plan, { run }: Tried): string[] {
  const services = [...new Set(parts.flatMap(({ ci }) => Object.keys(Object(ci?.settings.services))))];
  const variables = parts.flatMap(({ ci, command }) =>
    Object.keys(Object(ci?.settings.env)).filter((name) => !command.includes(`${name}=`)),
  );
  const hints = [
    installs.length > 0 &&
      `init installs nothing. See whether the tests need this first: ${someOf(installs.map((line) => `\`${line}\``))}.`,
    services.length > 0 && `In CI the tests have ${someOf(services)} running. Start the same here.`,
    variables.length > 0 &&
      `CI also sets ${someOf([...new Set(variables)], 10)}. See whether the tests need a value here.`,
  ];
  return [
    ...(run.exitCode === 0 ? [] : hints.filter((hint) => hint !== false)),
    `Put that right, in the project or in ${DEFAULT_POLICY_PATH}. Then run \`receipt-check init\` again, which tries the policy as it stands.`,
  ];
}

function nextSteps({ isTrial, ownGate, conversion }: Plan, { tries }: InitRequest): string[] {
  const orPatched = conversion && !tries ? ` (with the patch, those of the job "${conversion.job}")` : '';
  const check = ownGate ? `each check of the job "${ownGate.id}"` : `the check "receipt"${orPatched}`;
  const toRunOnce =
    conversion &&
    `Your job "${conversion.job}" runs the same tests. If they should run only once, \`receipt-check init --no-try\` prints a patch that makes it the gate.`;
  return [
    ...(toRunOnce && tries ? [toRunOnce] : []),
    'Commit these files, and open a pull request.',
    isTrial
      ? `Once you trust what it reports, take \`enforce: false\` out of ${ownGate?.path ?? WORKFLOW_PATH} and make ${check} required.`
      : `Once it is merged, make ${check} required on the default branch.`,
  ];
}
