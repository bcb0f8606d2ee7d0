/** Finds the steps that already run tests, and what their jobs do first. */
import { posix } from 'node:path';
import { groupBy } from '../../results/lists.ts';
import { enclosed, inFolder, isInstall, linesOf } from '../../runners/commands/shell.ts';
import type { Project } from '../../runners/project.ts';
import { memoized } from '../../text/memoized.ts';
import { staysInRepository } from '../../text/paths.ts';
import type { Build } from '../builds.ts';
import { separateInstalls } from '../installs.ts';
import { changesShell } from '../variables.ts';
import { type Carried, carryOver, isSafeOnAnyEvent } from './carry-over.ts';
import { fillIn, holdsIn, type Leg, legsOf } from './leg.ts';
import { rankOf } from './rank.ts';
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
import { type CiJob, isOwnCheckout, type Step } from './workflows.ts';

/** The test step's lines: before the tests, the tests, and after them. */
type Lines = Record<'before' | 'tests' | 'after', string[]>;

export interface TestJob extends CiJob, Carried {
  /** The index of the test step, and its lines as they are written. */
  index: number;
  lines: Lines;
  directory: string;
  /** The test lines as a person would run them. Undefined if only CI can. */
  command: string | undefined;
  /** The same as CI has them, with its expressions left in. */
  written: string;
  /** What must run before the tests wherever they run: its plain variables, and its build steps. */
  exports: string[];
  builds: Build[];
  /** Its other commands before the tests, which only the workflow gets. */
  ciOnly: string[];
  /** The installs on the test lines, which the command leaves out. */
  installs: string[];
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

/** One for each test step, the best first. A step comes again for each leg of its matrix in which it runs something else. */
export function findTestJobs(project: Project, jobs: readonly CiJob[], runsTests: RunsTests): TestJob[] {
  const answers = memoized((folder: Project) => memoized((line: string) => runsTests(folder, line)));
  const found = jobs.flatMap((job) => {
    const all = legsOf(job.job.strategy?.matrix).flatMap((leg) =>
      testStepsOf(project, job, leg, (folder, line) => answers(folder)(line)),
    );
    const alike = groupBy(all, ({ directory, command, index }) => `${directory} ${command ?? index}`);
    return [...alike.values()].flatMap(([first]) => first ?? []);
  });
  return found.sort((a, b) => rankOf(b).fitness - rankOf(a).fitness || rankOf(b).plainness - rankOf(a).plainness);
}

function testStepsOf(project: Project, ci: CiJob, leg: Leg, runsTests: RunsTests): TestJob[] {
  const steps = ci.job.steps.filter((step) => holdsIn(leg, step.if) !== false).map((step) => plainStep(ci, leg, step));
  const testsIn = ({ folder, plain }: PlainStep): boolean[] =>
    plain.map((line, at) => {
      const moved = [...plain.slice(0, at).filter((earlier) => /^cd [^;&|]+$/.test(earlier)), line].join(' && ');
      return !MAY_FAIL.test(line) && staysInRepository(folder) && runsTests(project.within(folder), moved);
    });
  const tests = steps.filter((each) => testsIn(each).includes(true));
  const checkout = steps.map(({ step }) => step).find(isOwnCheckout);
  return tests.map((test) => {
    const setup = steps
      .slice(0, steps.indexOf(test))
      .filter((each) => !tests.includes(each) && !isOwnCheckout(each.step) && !isOnlyLint(each.step.run ?? ''));
    const { before, ...own } = readTestStep(project, test, testsIn(test));
    const earlier = setup
      .filter(({ step }) => isSafeOnAnyEvent(step))
      .map((each) => ({ ...each, ...sortLines(each.plain) }));
    const env = envOf(ci, test.step);
    const exports = exportsOf(Object(fillIn(env, leg)));
    const { installs } = separateInstalls(own.lines.tests);
    const beforeGate = setup.map(({ step }) => step);
    const opening = { ...test.step, id: undefined, run: [...own.lines.before, ...installs].join('\n') };
    if (before.ciOnly.length + installs.length > 0) beforeGate.push(opening);
    return {
      ...ci,
      ...own,
      index: ci.job.steps.indexOf(test.step),
      exports,
      builds: earlier
        .filter(({ anywhere }) => preparesTests(anywhere, exports))
        .map(({ folder, anywhere }) => ({ folder, lines: anywhere })),
      ciOnly: [...[...earlier, before].flatMap(({ ciOnly }) => worthNaming(ciOnly)), ...installs.filter(isInstall)],
      installs,
      ...carryOver(ci, leg, { steps: beforeGate, env, checkout }),
    };
  });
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

function envOf({ workflow, job }: CiJob, step: Step): Record<string, unknown> {
  return { ...workflow.env, ...job.env, ...step.env };
}

function plainStep(ci: CiJob, leg: Leg, step: Step): PlainStep {
  const env = envOf(ci, step);
  const fill = (text: string): string =>
    String(fillIn(text, leg) ?? text)
      .replace(/\$\{\{\s*github\.workspace\s*\}\}/g, '.')
      .replace(/\$\{\{\s*env\.(\w+)\s*\}\}/g, (whole, name) =>
        name in env && !NAMES_A_SECRET.test(name) ? String(env[name] ?? '') : whole,
      );
  const defaults = ci.job.defaults ?? ci.workflow.defaults;
  const folder = fill(step['working-directory'] ?? defaults?.run['working-directory'] ?? '.');
  const written = linesOf(step.run ?? '');
  return {
    step,
    folder: posix.join(folder, '.').replace(/\/$/, ''),
    plain: written.map((line) => throughPython(fill(line).trim())),
    written,
  };
}

/** Django's reporter goes between Python and the script. */
const throughPython = (line: string): string =>
  line.replace(/(?<=^|&& |\b(?:uv|poetry|pipenv|pdm) run )\.\/manage\.py test\b/, 'python $&');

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
