/** Runs the tests on one break after another, as cheaply as is sound, until the budget is spent. */

import { posix } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { buildsOf } from '../changes/committed-builds.ts';
import type { BrokenCodeRunner } from '../confine/broken-code.ts';
import type { Trial } from '../evidence/breaks.ts';
import { durationOf, type Evidence } from '../evidence/evidence.ts';
import type { Base, Job } from '../job/job.ts';
import { selectorFor } from '../runners/selection.ts';
import type { Outcome } from '../suite/variants.ts';
import { type Judged, judgeFocusedRun, judgeRun, notTried, whyControlFails, whyNotGreen } from './outcome.ts';
import { labelOf, type Planned } from './plan.ts';
import { commitOf, type Experiment } from './trees.ts';

interface Way {
  isFocused: boolean;
  runsSetup: boolean;
  /** The variables that stop the run at its first failure, or a form of the full command that does. */
  stop?: { env?: Record<string, string>; command?: string | undefined } | undefined;
}

/** A run that takes this much longer than it did unbroken has hung. The seconds are for a build that a break forces. */
const HANG = { times: 4, plusMs: 10_000 };

/** `focus` costs a run on the unbroken code. That pays only over this many functions, or where whole runs are this dear. */
const FOCUS_PAYS = { functions: 3, shareOfBudget: 1 / 4 };

/** Windows allows no longer a variable, and no longer a command line to pass it on in. */
const LONGEST_VARIABLE = 30_000;

export class Trials {
  readonly made: Trial[] = [];
  isOverBudget = false;
  /** Why `focus` is not used, if it was tried and is not. */
  focusProblem: string | undefined;
  readonly #job: Job;
  readonly #base: Base;
  readonly #main: Evidence;
  readonly #planned: readonly Planned[];
  readonly #runner: BrokenCodeRunner;
  /** For each way of running that has been tried with no break: why the tests did not pass, if they did not. */
  readonly #controls = new Map<string, string | undefined>();
  readonly #endsAt: number;
  /** How long `focus` took on the unbroken code, once it has passed there. */
  #focusMs: number | undefined;
  #stop: Way['stop'];
  /** After `setup` has built one break, a run without it would still test that one. */
  #hasBuilt = false;
  #hasRunWhole = false;
  #canSetUp = true;

  constructor(job: Job, base: Base, main: Evidence, planned: readonly Planned[], runner: BrokenCodeRunner) {
    [this.#job, this.#base, this.#main, this.#planned, this.#runner] = [job, base, main, planned, runner];
    this.#endsAt = Date.now() + job.policy.mutation.budget;
  }

  /** Finds the quickest sound way to run the tests on the breaks of these functions. */
  async prepare(targets: readonly Planned[]): Promise<void> {
    const { policy } = this.#job;
    const selector = await selectorFor({ ...this.#job, commit: this.#main.receipt.head });
    const { env } = await selector.all({ stopEarly: true });
    this.#stop = Object.keys(env).length > 0 ? { env } : undefined;
    const wholeMs = (targets.length + 1) * durationOf(this.#main);
    if (targets.length >= FOCUS_PAYS.functions || wholeMs > FOCUS_PAYS.shareOfBudget * policy.mutation.budget)
      await this.#takeUpFocus();
  }

  /** The tests that passed at the base. */
  get oldTests(): readonly string[] {
    return this.#main.extra.base?.passed ?? [];
  }

  /** Whether this many runs of the full command would still fit in the budget. */
  hasRoomFor(runs: number): boolean {
    return Date.now() + runs * durationOf(this.#main) <= this.#endsAt;
  }

  /** Gives nothing if the budget has no room for it. */
  async make(experiment: Experiment): Promise<Trial['outcome'] | undefined> {
    const { policy, log } = this.#job;
    const startedAt = Date.now();
    if (startedAt >= this.#endsAt || (this.#focusMs ?? durationOf(this.#main)) > policy.mutation.budget) {
      this.isOverBudget = true;
      return undefined;
    }
    const { break: kind, tests, targets } = experiment;
    const judged = await this.#settle(experiment);
    if (!judged.problem || judged.problem !== this.made.at(-1)?.problem) log.note(describeOutcome(judged));
    const functions = targets.map((target) => this.#planned.indexOf(target));
    this.made.push({ break: kind, functions, tests, ...judged, durationMs: Date.now() - startedAt });
    return judged.outcome;
  }

  /** Runs on the unbroken code whatever has run on a break, so that what it builds is sound again. */
  async rebuild(): Promise<boolean> {
    const { head: commit, tree } = this.#main.receipt;
    const at = { label: 'The unbroken code, so that no build of a break is left', commit, tree };
    const way = { isFocused: !this.#hasRunWhole, runsSetup: this.#hasBuilt };
    return (await this.#start(at, this.#planned, way)).results !== undefined;
  }

  /** Tries `focus` on the unbroken code, unless there is none or it has been tried. Tells whether it is newly in use. */
  async #takeUpFocus(): Promise<boolean> {
    const { policy } = this.#job;
    if (!policy.mutation.focus || this.#focusMs !== undefined || this.focusProblem) return false;
    if (this.#receiptFiles(this.#planned).length > LONGEST_VARIABLE) {
      this.focusProblem = 'the PR changes more files than $RECEIPT_FILES can hold';
      return false;
    }
    const { head: commit, tree } = this.#main.receipt;
    const variant = { label: 'The `focus` command, on the unbroken code', commit, tree };
    const way = { isFocused: true, runsSetup: this.#hasBuilt };
    const run = await this.#start(variant, this.#planned, way);
    this.focusProblem = run.results ? whyNotGreen(run.results) : run.problem;
    if (this.focusProblem) return false;
    this.#focusMs = run.durationMs;
    this.#controls.set(controlKey('head', way), undefined);
    return true;
  }

  /**
   * A failure shows that a break was noticed only if the same tests pass without it, run in the same way. So the first
   * failure is followed by such a control run, unless a break has survived already. Gives why it does not pass.
   */
  async #control(tests: Experiment['tests'], { isFocused, runsSetup }: Way): Promise<string | undefined> {
    const key = controlKey(tests, { isFocused, runsSetup });
    if (!this.#controls.has(key)) {
      const unbroken = { break: 'nothing', tests, targets: [] } as const;
      const tree = await commitOf(this.#job, this.#base, this.#main.receipt.head, unbroken);
      const label = `No break${tests === 'base' ? ", under the base's tests" : ''}, to see that the tests pass here`;
      const run = await this.#start({ label, ...tree }, this.#planned, { isFocused, runsSetup });
      const judged = judgeRun(unbroken, run, this.#main, isFocused ? 1 : undefined);
      this.#controls.set(key, whyControlFails(judged, run, this.#runner.conditions));
    }
    return this.#controls.get(key);
  }

  /** The quick way is enough to show that a break is noticed. That it survives takes the most thorough way that fits. */
  async #settle(experiment: Experiment): Promise<Judged> {
    const tree = await commitOf(this.#job, this.#base, this.#main.receipt.head, experiment);
    const attempt = async (way: Way, again = ''): Promise<Judged> => {
      const key = controlKey(experiment.tests, way);
      if (!this.#controls.get(key)) {
        const run = await this.#start({ label: describe(experiment) + again, ...tree }, experiment.targets, way);
        const judged = (way.isFocused ? judgeFocusedRun : judgeRun)(experiment, run, this.#main);
        if (judged.outcome === 'survived') this.#controls.set(key, undefined);
        if (!(await this.#control(experiment.tests, way))) return judged;
      }
      if (!way.runsSetup) return notTried(this.#controls.get(key) ?? '');
      // `setup` may need the network or a secret, while the tests do without.
      [this.#canSetUp, this.#hasBuilt] = [false, false];
      return attempt({ ...way, runsSetup: false }, ', again without `setup`');
    };
    // The base's tests may need what `setup` installs for them, and without the source `setup` must be seen to fail.
    // Neither run stops early: some of the base's tests may fail anyway, and a finding names all those that notice.
    if (experiment.tests === 'base' || experiment.break === 'no-source') return attempt(this.#thorough());

    const toFirstFailure = async (way: Way, again = ''): Promise<Judged> => {
      const stop = way.isFocused ? undefined : this.#stop;
      const judged = await attempt({ ...way, stop }, again);
      if (judged.outcome !== 'not-tried' || !stop || !this.hasRoomFor(0)) return judged;
      // It may have stopped at a file that does not load, or without its report, and would do so again.
      this.#stop = undefined;
      return attempt(way, ', again with no early stop');
    };
    const quick = { isFocused: this.#focusMs !== undefined, runsSetup: this.#hasBuilt };
    let judged = await toFirstFailure(quick);
    if (judged.outcome === 'noticed') return judged;
    const thorough = this.#thorough();
    // A break that has stopped the full command has reached it, and needs no `setup` for that.
    const mayShowMore = judged.outcome === 'survived' || quick.isFocused;
    if (mayShowMore && !isDeepStrictEqual(thorough, quick)) {
      if (!this.hasRoomFor(0)) {
        this.isOverBudget = true;
        return notTried('the budget ended before `setup` could build it');
      }
      judged = await toFirstFailure(
        thorough,
        thorough.runsSetup ? ', again after `setup`' : ', again with all the tests',
      );
    }
    // A linter in the full command rejects any break before a test has run, and `focus` may have none.
    if (judged.outcome !== 'not-tried' || !this.hasRoomFor(0) || !(await this.#takeUpFocus())) return judged;
    const focused = await attempt({ isFocused: true, runsSetup: this.#hasBuilt }, ', again with `focus`');
    return focused.outcome === 'noticed' ? focused : judged;
  }

  #thorough(): Way {
    const isFocused = this.#focusMs !== undefined && !this.hasRoomFor(1);
    return { isFocused, runsSetup: this.#job.policy.setup !== undefined && this.#canSetUp };
  }

  #start(at: { label: string; tree: string; commit: string }, targets: readonly Planned[], way: Way): Promise<Outcome> {
    const { policy, env, log } = this.#job;
    const { focus, budget } = policy.mutation;
    const usualMs = way.isFocused ? this.#focusMs : durationOf(this.#main);
    const limit = usualMs === undefined ? budget : HANG.times * usualMs + HANG.plusMs;
    const ignore = [...policy.ignore, ...buildsOf(targets.map(({ file }) => file))];
    this.#hasBuilt ||= way.runsSetup;
    this.#hasRunWhole ||= !way.isFocused;
    return this.#runner.run({
      ...at,
      timeoutMs: Math.min(policy.timeout, limit),
      broken: { runsSetup: way.runsSetup, setupTimeoutMs: Math.min(policy.timeout, budget) },
      under: {
        policy: { ...policy, command: way.isFocused ? focus : (way.stop?.command ?? policy.command), ignore },
        env: { ...env, ...way.stop?.env, ...(way.isFocused && { RECEIPT_FILES: this.#receiptFiles(targets) }) },
        log,
      },
    });
  }

  #receiptFiles(targets: readonly Planned[]): string {
    const paths = targets.map(({ file }) => posix.relative(this.#job.policy.directory, file).replace(/^-/, './-'));
    return [...new Set(paths)].join('\n');
  }
}

function controlKey(tests: Experiment['tests'], { isFocused, runsSetup }: Way): string {
  return `${tests} ${isFocused} ${runsSetup}`;
}

function describe({ break: kind, tests, targets }: Experiment): string {
  const [first] = targets;
  if (kind === 'no-source') return 'The tests without the source, to see whether they use it';
  const what =
    first && targets.length === 1
      ? `${labelOf(first)} returns ${first.breaks[kind]?.returns || 'at once'}`
      : `All ${targets.length} changed functions return nothing`;
  return tests === 'base' ? `${what}, under the base's tests` : what;
}

function describeOutcome({ outcome, problem, by: [first] = [] }: Judged): string {
  if (problem) return `Not tried: ${problem}.`;
  if (outcome === 'survived') return 'Every test still passes.';
  return first === undefined ? 'Noticed: the run does not pass.' : `Noticed by ${first}`;
}
