import { stringify } from 'yaml';
import type { WorkflowStep } from '../runners/runner.ts';

export interface WorkflowPlan {
  /** `OWNER/REPO@REF` */
  action: string;
  defaultBranch: string;
  toolchain: WorkflowStep[];
  isTrial?: boolean;
  /** The evidence folder. */
  folder?: string;
  /** Keys of the job and inputs of its checkout, from the project's own CI. */
  settings?: Record<string, unknown> | undefined;
  checkout?: Record<string, unknown> | undefined;
}

/** Writes a workflow expression. */
export const expr = (inner: string): string => `\${{ ${inner} }}`;

function indented(value: object, spaces: number): string {
  const yaml = Object.keys(value).length > 0 ? stringify(value, { lineWidth: 0 }) : '';
  return yaml.replace(/^(?=.)/gm, ' '.repeat(spaces));
}

/** GitHub refuses a workflow whose job has a variable that only a step can work out. */
const NEEDS_A_STEP = /\$\{\{[^}]{0,500}?(?<![\w.-])(?:(?:runner|env|steps|job)[.[]|hashFiles\()/;

function envWhere(env: unknown, isWanted: (value: string) => boolean): { env?: object } {
  const entries = Object.entries(Object(env)).filter(([, value]) => isWanted(String(value)));
  return entries.length > 0 ? { env: Object.fromEntries(entries) } : {};
}

export const WORKFLOW_PATH = '.github/workflows/receipt.yml';

/** The gate's whole workflow. docs/workflows/basic.yml is this for a Node project. */
export function renderWorkflow(plan: WorkflowPlan): string {
  const { action, defaultBranch, toolchain, isTrial, folder = '.receipt', checkout = {} } = plan;
  const { env, ...settings } = plan.settings ?? {};
  const ofJob = { 'runs-on': 'ubuntu-latest', ...settings, ...envWhere(env, (value) => !NEEDS_A_STEP.test(value)) };
  const ofGate = envWhere(env, (value) => NEEDS_A_STEP.test(value));
  return `name: receipt

on:
  pull_request:
    types: [opened, synchronize, reopened, edited]
  pull_request_review:
    types: [submitted, edited, dismissed]
  merge_group:
  push:
    branches: [${JSON.stringify(defaultBranch)}]
  workflow_dispatch:
    inputs:
      pull-request:
        description: The number of the PR to check
        required: false

permissions: {}

# Runs for one commit wait in line, so that an edit finds the evidence of the run before it.
concurrency:
  group: receipt-${expr('github.event.pull_request.number || inputs.pull-request')}-${expr('github.event.pull_request.head.sha || github.sha')}

jobs:
  # Make this check required. Never give the job an "if": a skipped job counts as a pass.
  receipt:
${indented(ofJob, 4)}    # cache-mode: read # on github.com, keeps a PR that is started by hand from writing your other workflows' caches
    permissions:
      contents: read
      pull-requests: read
      actions: read # for the artifacts of earlier runs
      statuses: write # for a manual dispatch, whose own check does not count for the PR
    steps:
      - uses: actions/checkout@v7
        with:
          ref: ${expr('github.event.pull_request.head.sha')}
          persist-credentials: false
${indented(checkout, 10)}${indented(toolchain, 6)}      - id: gate
        uses: ${action}
${indented(ofGate, 8)}        with:
          pull-request: ${expr('inputs.pull-request')}
${isTrial ? '          enforce: false # a trial: reports everything and blocks nothing. Remove this line to end it\n' : ''}      - if: ${expr('!cancelled() && steps.gate.outputs.receipt')}
        uses: actions/upload-artifact@v7 # GitHub Enterprise Server needs v3
        continue-on-error: true # a full quota must not fail the check
        with:
          name: receipt
          path: ${folder}
          include-hidden-files: true
          overwrite: true
          retention-days: 14
`;
}

export const RERUN_WORKFLOW_PATH = '.github/workflows/receipt-rerun.yml';

/** A workflow of its own, because on a fork's PR no job of the gate's gets a token that can start a run. */
export function renderRerunWorkflow(action: string): string {
  // On this event a checkout is of the default branch.
  const checkout = '      - uses: actions/checkout@v7\n        with:\n          persist-credentials: false\n';
  const isLocal = action.startsWith('./');
  return `# When a review turns the gate green, GitHub leaves the earlier red check standing. This runs that one again.
name: receipt rerun

on:
  workflow_run:
    workflows: [receipt]
    types: [completed]

permissions: {}

jobs:
  rerun:
    if: github.event.workflow_run.conclusion == 'success' && startsWith(github.event.workflow_run.event, 'pull_request')
    runs-on: ubuntu-latest
    permissions:
${isLocal ? '      contents: read\n' : ''}      actions: write # so never run a PR's code in this job
    steps:
${isLocal ? checkout : ''}      - uses: ${action}
        with:
          mode: rerun
`;
}
