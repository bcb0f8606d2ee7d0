/** Works out a `mutation.focus`: the project's own command, cut down to what a break needs. */

import type { Project } from '../runners/project.ts';
import { addReport, type Place } from './add-report.ts';
import { installsDependencies } from './installs.ts';
import { type Call, exportsFor, runnerCalls, type ScriptCall, trace } from './scripts/trace.ts';
import { matchStart } from './shell.ts';

/** These would reject a break for its style, and the tests need nothing that they write. */
const LINTER =
  /eslint|xo|(?:semi|ts-)?standard|oxlint|biome|prettier|tsd|tstyche|tsc(?= (?:.{0,500} )?--noEmit)|ruff|flake8|pylint|black|mypy|go vet|golangci-lint|staticcheck/;
/** Part of a suite never reaches the coverage that the whole must have. */
const COVERAGE = /coverage (?:report|html|xml|json|lcov)|(?:nyc|c8) (?:report|check-coverage)|go tool cover/;
/** The lines of $RECEIPT_FILES as an array. macOS has a bash that is too old for `mapfile`. */
const READ_FILES = `files=() && while IFS= read -r file; do files+=("./$file"); done <<< "$RECEIPT_FILES"`;

const isNeedless = (step: string): boolean =>
  installsDependencies(step) || [LINTER, COVERAGE].some((program) => matchStart(step, program));

/** Undefined if there is nothing to gain, or the command is more than a row of steps with one runner among them. */
export function focusOf(project: Project, text: string, calls: readonly Call[], place: Place): string | undefined {
  const [call, another] = runnerCalls(calls);
  const all = stepsOf(project, text, calls);
  if (!call || another || !all) return undefined;
  const steps = all.filter((step) => !isNeedless(step));
  const quicker = call.runner.focus?.(call, project);
  if (!quicker && steps.length === all.length) return undefined;
  const script = steps
    .filter((step, index) => !step.startsWith('export ') || steps.indexOf(step) === index)
    .map((step) => (step === call.text ? (quicker ?? step) : step))
    .join(' && ');
  const command = addReport(script, trace(project, script, [call.runner]), place)?.command;
  return command?.includes('${files[@]') ? `${READ_FILES} && ${command}` : command;
}

/** The commands of `a && b && c`, with each script that leads to a runner or a needless step written out. */
function stepsOf(project: Project, text: string, calls: readonly Call[]): string[] | undefined {
  const isRow = text.replace(/\s/g, '') === calls.map((call) => call.text.replace(/\s/g, '')).join('&&');
  // After a `cd`, the broken files have other paths.
  if (!isRow || calls.some((call) => /^cd /.test(call.text))) return undefined;
  const steps = calls.map((call) => ('calls' in call ? writtenOut(project, call) : [call.text]));
  return steps.every((each) => each !== undefined) ? steps.flat() : undefined;
}

/** A script's steps, or just its call if it leads to neither a runner nor a needless step. */
function writtenOut(project: Project, call: ScriptCall): string[] | undefined {
  const { body, after, isOutline } = call.script;
  const steps = isOutline ? undefined : stepsOf(project, body, call.calls);
  if (after) steps?.push(...(stepsOf(project, after, trace(project, after, [])) ?? [after]));
  if (runnerCalls([call]).length === 0 && !steps?.some(isNeedless)) return [call.text];
  return steps && [...exportsFor(call), ...steps];
}
