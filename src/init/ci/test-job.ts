/** Finds the job that already runs the tests, and what it does first. */
import { posix } from 'node:path';
import { enclosed, isInstall, linesOf } from '../../runners/commands/shell.ts';
import type { Project } from '../../runners/project.ts';
import type { WorkflowStep } from '../../runners/runner.ts';
import { formatCommand } from '../../text/command-line.ts';
import { staysInRepository } from '../../text/paths.ts';
import { separateInstalls } from '../installs.ts';
import { changesShell } from '../variables.ts';
import { chooseLeg, fillIn, fillInEntries, holdsIn, type Leg } from './leg.ts';
import {
  exportsOf,
  isCompound,
  isOnlyLint,
  NAMES_A_SECRET,
  preparesTests,
  repeatable,
  type SortedLines,
  ships,
  sortLines,
  worthNaming,
} from './steps.ts';
import { type CiJob, eventsOf, isOwnCheckout, type Step } from './workflows.ts';

/** The test step's lines: before the tests, the tests, and after them. */
type Lines = Record<'before' | 'tests' | 'after', string[]>;

export interface TestJob extends CiJob {
  /** The index of the test step, and its lines as they are written. */
  index: number;
  lines: Lines;
  directory: string;
  /** The test lines as a person would run them. Undefined if only CI can. */
  command: string | undefined;
  /** The same as CI has them, with its expressions left in. */
  written: string;
  /** What must run before the tests wherever they run: its plain variables, and its build steps. */
  preparation: string[];
  /** Its other commands before the tests, which only the workflow gets. */
  ciOnly: string[];
  /** The installs on the test lines, which the command leaves out. */
  installs: string[];
  /** Later steps that also run tests. */
  laterTests: string[];
  /** For the gate's workflow. */
  steps: WorkflowStep[];
  settings: Record<string, unknown>;
  checkout: Record<string, unknown>;
  /** What could not be carried over to it. */
  lost: string[];
}

/** A step with its folder and its lines as they read outside CI. What cannot be filled in stays as it is. */
interface PlainStep {
  step: Step;
  folder: string;
  plain: string[];
  written: string[];
}

type RunsTests = (project: Project, line: string) => boolean;

/** Tests that CI lets fail are not the ones to gate on. */
const MAY_FAIL = /\|\| *(?:true|:|exit 0)$/;
const CURRENT_UBUNTU = /^ubuntu-(?!1|20)/;
const SIDELINE = /release|publish|deploy|nightly|miri|bench|fuzz|cover|docs|lint|e2e|msrv|sanit|windows|macos/i;

export function findTestJob(project: Project, jobs: readonly CiJob[], runsTests: RunsTests): TestJob | undefined {
  const rank = ({ path, id, job, workflow, command }: TestJob): number =>
    (SIDELINE.test(`${posix.basename(path)} ${id} ${job['runs-on']}`) ? 0 : 8) +
    ('pull_request' in eventsOf(workflow) ? 4 : 0) +
    (command ? 2 : 0) +
    (/test/i.test(id) ? 1 : 0);
  return jobs.flatMap((job) => asTestJob(project, job, runsTests) ?? []).sort((a, b) => rank(b) - rank(a))[0];
}

function asTestJob(project: Project, ci: CiJob, runsTests: RunsTests): TestJob | undefined {
  const leg = chooseLeg(ci.job.strategy?.matrix);
  const steps = ci.job.steps.filter((step) => holdsIn(leg, step.if) !== false).map((step) => plainStep(ci, leg, step));
  const testsIn = ({ folder, plain }: PlainStep): boolean[] =>
    plain.map((line) => !MAY_FAIL.test(line) && staysInRepository(folder) && runsTests(project.within(folder), line));
  const [test, ...later] = steps.filter((each) => testsIn(each).includes(true));
  if (!test) return undefined;

  const { lines, before, directory, command, written } = readTestStep(project, test, testsIn(test));
  const setup = steps
    .slice(0, steps.indexOf(test))
    .filter(({ step }) => !isOwnCheckout(step) && !isOnlyLint(step.run ?? ''));
  const earlier = setup
    .filter(({ step }) => isSafeOnAnyEvent(step))
    .map((each) => ({ ...each, ...sortLines(each.plain) }));
  const env = envOf(ci, test.step);
  const exports = exportsOf(env);
  const builds = earlier
    .filter(({ anywhere }) => preparesTests(anywhere, exports))
    .map(({ folder, anywhere }) => enclosed(inFolder(directory, folder, anywhere)));
  const { installs } = separateInstalls(lines.tests);
  const beforeGate = setup.map(({ step }) => step);
  const opening = { ...test.step, id: undefined, run: [...lines.before, ...installs].join('\n') };
  if (before.ciOnly.length + installs.length > 0) beforeGate.push(opening);
  const checkout = steps.map(({ step }) => step).find(isOwnCheckout);
  return {
    ...ci,
    index: ci.job.steps.indexOf(test.step),
    lines,
    directory,
    command,
    written,
    preparation: [...exports, ...builds],
    ciOnly: [...[...earlier, before].flatMap(({ ciOnly }) => worthNaming(ciOnly)), ...installs.filter(isInstall)],
    installs,
    laterTests: [...new Set(later.map((step) => step.written.join(' && ')))],
    ...carryOver(ci, leg, { steps: beforeGate, env, checkout }),
  };
}

/** The test step's lines, and the commands that they make. */
function readTestStep(
  project: Project,
  test: PlainStep,
  isTest: boolean[],
): Pick<TestJob, 'lines' | 'directory' | 'command' | 'written'> & { before: SortedLines } {
  const isOnePiece = isCompound(test.written);
  const marks = isTest.map((each) => each || isOnePiece);
  const [lines, plain] = [aroundTests(test.written, marks), aroundTests(test.plain, marks)];
  const before = sortLines(plain.before, plain.tests);
  const directory = isInSource(project, test.folder) ? test.folder : '.';
  const script = [...before.anywhere, ...separateInstalls(plain.tests).rest.map(keptTogether)];
  const command = repeatable(inFolder(directory, test.folder, script));
  const isPortable = !isOnePiece && !ships(command) && !/\$\{\{|\$\{?(?:GITHUB|RUNNER)_|\bsudo\b/.test(command);
  // An expression that is still there may be a secret, and the command is written into the receipt.
  const shellState = lines.before.filter((line, at) => changesShell(line) && !plain.before[at]?.includes('${{'));
  const written = inFolder(directory, test.folder, [...shellState, ...lines.tests]);
  return { lines, before, directory, command: isPortable ? command : undefined, written };
}

/** The gate's workflow has events of its own, so it gets no step that ships something or is only for some events. */
function isSafeOnAnyEvent({ if: condition, run = '', uses = '' }: Step): boolean {
  return !/\bgithub[.[]/i.test(String(condition)) && !ships(run) && !ships(uses);
}

function envOf({ workflow, job }: CiJob, step: Step): Record<string, unknown> {
  return { ...workflow.env, ...job.env, ...step.env };
}

function plainStep(ci: CiJob, leg: Leg, step: Step): PlainStep {
  const fill = (text: string): string =>
    String(fillIn(text, leg) ?? text)
      .replace(/\$\{\{\s*github\.workspace\s*\}\}/g, '.')
      .replace(/\$\{\{\s*env\.(\w+)\s*\}\}/g, (whole, name) =>
        NAMES_A_SECRET.test(name) ? whole : String(envOf(ci, step)[name] ?? whole),
      );
  const defaults = ci.job.defaults ?? ci.workflow.defaults;
  const folder = fill(step['working-directory'] ?? defaults?.run['working-directory'] ?? '.');
  const written = linesOf(step.run ?? '');
  return { step, folder: posix.join(folder, '.'), plain: written.map(fill), written };
}

function aroundTests(lines: string[], isTest: boolean[]): Lines {
  const [from, to] = [isTest.indexOf(true), isTest.lastIndexOf(true) + 1];
  return { before: lines.slice(0, from), tests: lines.slice(from, to), after: lines.slice(to) };
}

/** A build folder is not there in a fresh checkout, so it cannot be the policy's `directory`. */
function isInSource(project: Project, folder: string): boolean {
  return folder === '.' || (!/^[_.]?(?:build|out\b)/.test(folder) && project.within(folder).has('*'));
}

/** A line whose `;` or `||` would reach into the lines that are joined to it. */
function keptTogether(line: string): string {
  return /;|\|\|/.test(line) ? enclosed(line) : line;
}

/** One command that starts in `from`, and runs the script in `folder`. */
function inFolder(from: string, folder: string, script: string[]): string {
  const way = posix.relative(from, folder);
  return [...(way ? [formatCommand(['cd', way])] : []), ...script].join(' && ');
}

/** What the gate's own workflow takes from the job, with the leg filled in. */
function carryOver(
  { workflow, job }: CiJob,
  leg: Leg,
  { steps, env, checkout }: { steps: Step[]; env: object; checkout: Step | undefined },
): Pick<TestJob, 'steps' | 'settings' | 'checkout' | 'lost'> {
  const lost = new Set<string>();
  const carry = (table: object): Record<string, unknown> => fillInEntries(table, leg, lost);
  const { services, container, defaults = workflow.defaults } = job;
  const machine = fillIn(job['runs-on'], leg);
  const runsOn = typeof machine === 'string' && CURRENT_UBUNTU.test(machine) ? machine : undefined;
  const { submodules, lfs, 'fetch-depth': depth } = checkout?.with ?? {};
  if (!steps.every(isSafeOnAnyEvent)) lost.add('run');
  return {
    steps: steps
      .filter(isSafeOnAnyEvent)
      .map((step) => carry({ ...step, name: undefined, if: holdsIn(leg, step.if) ? undefined : step.if }))
      .filter(({ run, uses }) => run || uses),
    settings: carry({ 'runs-on': runsOn, container, services, env, defaults }),
    checkout: carry({ submodules, lfs, 'fetch-depth': depth }),
    lost: [...lost].map((key) => (key === 'run' ? 'a step' : key)),
  };
}
