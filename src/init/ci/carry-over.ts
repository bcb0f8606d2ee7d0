import type { WorkflowStep } from '../../runners/runner.ts';
import { fillIn, fillInEntries, holdsIn, type Leg } from './leg.ts';
import { keepingTree, ships } from './steps.ts';
import type { CiJob, Step } from './workflows.ts';

/** What the gate's own workflow takes from a job, with the leg filled in. */
export interface Carried {
  steps: WorkflowStep[];
  settings: Record<string, unknown>;
  checkout: Record<string, unknown>;
  /** What could not be carried over to it. */
  lost: string[];
}

const CURRENT_UBUNTU = /^ubuntu-(?!1|20)/;

/** The gate's workflow has events of its own, so it gets no step that ships something or is only for some events. */
export function isSafeOnAnyEvent({ if: condition, run = '', uses = '' }: Step): boolean {
  return !/\bgithub[.[]/i.test(String(condition)) && !ships(run) && !ships(uses);
}

/** Rust's actions fail without this input, so one that cannot be carried over gives way to the stable release. */
function withToolchain(inputs: Step['with'], leg: Leg): Step['with'] {
  return inputs?.toolchain && fillIn(inputs.toolchain, leg) === undefined ? { ...inputs, toolchain: 'stable' } : inputs;
}

export function carryOver(
  { workflow, job }: CiJob,
  leg: Leg,
  { steps, env, checkout }: { steps: Step[]; env: object; checkout: Step | undefined },
): Carried {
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
      .map((step) =>
        carry({
          ...step,
          name: undefined,
          with: withToolchain(step.with, leg),
          run: step.run && keepingTree(step.run),
          if: holdsIn(leg, step.if) ? undefined : step.if,
        }),
      )
      .filter(({ run, uses }) => run || uses),
    settings: carry({ 'runs-on': runsOn, container, services, env, defaults }),
    checkout: carry({ submodules, lfs, 'fetch-depth': depth }),
    lost: [...lost].map((key) => (key === 'run' ? 'a step' : key)),
  };
}
