/** The loop: trace the nearest tests and try each break on those that reach it. If anything is still open, do the same with the rest. */

import { isStandIn } from '../base/stand-ins.ts';
import { subtract } from '../results/lists.ts';
import type { Results } from '../results/results.ts';
import type { TestRef } from '../runners/selection.ts';
import { plural, someOf } from '../text/wording.ts';
import { keyOf, mayBeSame } from '../trace/hits.ts';
import { OVER_BUDGET, type Ran, type Request, type Runs, type Scope } from '../trace/runs.ts';
import { absentFrom, type Trace, trace } from '../trace/trace.ts';
import { batchesOf, isNeeded, type Step } from './order.ts';
import { type Attempt, judgeRun, notTried } from './outcome.ts';
import { describeBreak } from './wording.ts';

/** One version of the tests, on code with breaks in it. */
export interface Subject {
  /** With no break on. */
  commit: string;
  /** For code that cannot be traced: makes the commit that has this one break for good. */
  commitWith?: ((step: Step) => Promise<string>) | undefined;
  /** What these tests gave when they ran as usual. */
  expected: Results;
  /** Follows "the tests" in the log. */
  whose: string;
  /** The tests that are likeliest to settle everything, and the others. With no others, they are not looked at. */
  near: readonly TestRef[];
  others: readonly TestRef[] | undefined;
  steps: readonly Step[];
  /** Sites that matter only for whether they are reached. */
  probes: readonly number[];
  /** How many notices a blocking finding may hang on. These are tried twice, in case a test is flaky. */
  confirms: number;
}

export class Examination {
  readonly traces: Trace[] = [];
  /** Why what is unreached or unnoticed so far may not be so for all the tests. */
  whyIncomplete: string | undefined = OVER_BUDGET;
  readonly #runs: Runs;
  readonly #subject: Subject;
  readonly #attempts = new Map<number, Attempt>();
  /** For each site, the tests that have run with its break on. */
  readonly #tried = new Map<number, Set<string>>();
  readonly #discounted = new Set<string>();
  readonly #controls = new Map<string, Ran>();
  #lastNotice: Request | undefined;
  #confirmed = 0;
  #runsSetup: boolean;

  private constructor(runs: Runs, subject: Subject) {
    [this.#runs, this.#subject] = [runs, subject];
    this.#runsSetup = subject.commitWith !== undefined;
  }

  static async of(runs: Runs, subject: Subject): Promise<Examination> {
    const examination = new Examination(runs, subject);
    await examination.#examine();
    return examination;
  }

  get discounted(): string[] {
    return [...this.#discounted];
  }

  reaching(site: number): TestRef[] {
    return [...new Map(this.traces.flatMap((each) => each.reaching(site)).map((test) => [keyOf(test), test])).values()];
  }

  /** What all the runs together show of a break. */
  outcomeOf(step: Step): Attempt {
    const { site } = step.planned;
    const attempt = this.#attempts.get(site);
    if (attempt?.outcome === 'noticed' || attempt?.problem) return attempt;
    if (this.reaching(site).length === 0)
      return this.whyIncomplete ? notTried(this.whyIncomplete) : { outcome: 'unreached' };
    if (!attempt && !(step.planned.isTried && this.#isNeeded(step))) return { outcome: 'not-tried' };
    const isUnfinished = this.traces.some((each) => this.#untried(site, each).length > 0);
    const problem = this.traces.map((each) => each.usable(site).problem).find(Boolean);
    const doubt = problem ?? (isUnfinished ? OVER_BUDGET : this.whyIncomplete);
    return doubt ? notTried(doubt) : { outcome: 'survived' };
  }

  async #examine(): Promise<void> {
    const { near, others, expected, steps, probes } = this.#subject;
    const first = this.#runs.hasFocus ? 'focus' : near;
    if (first.length > 0) await this.#stage(first, 'nearest');
    const isOpen =
      this.traces.length === 0 ||
      probes.some((site) => this.reaching(site).length === 0) ||
      steps.some((step) => this.#isNeeded(step) && this.#attempts.get(step.planned.site)?.outcome !== 'noticed');
    const absent = (): string[] =>
      absentFrom(
        this.traces.map(({ results }) => results),
        expected,
      );
    const { mainMs } = this.#runs.context;
    const nearMs = this.traces[0]?.durationMs ?? 0;
    // To leave out the nearest tests is worth a selection only if they are a good part of the suite.
    const leavesOutNear = Array.isArray(this.traces[0]?.scope) && nearMs > mainMs / 4;
    const rests: [Scope, number][] = [
      [others ?? [], mainMs - nearMs],
      ['all', mainMs],
    ];
    let problem: string | undefined;
    for (const [scope, ms] of isOpen && others ? rests.slice(leavesOutNear && others.length > 0 ? 0 : 1) : []) {
      if (absent().length === 0 || this.traces.at(-1)?.scope === 'all') break;
      problem = this.#runs.hasRoomFor(ms) ? await this.#stage(scope, 'other') : OVER_BUDGET;
    }
    const missing = absent();
    this.whyIncomplete =
      missing.length === 0
        ? undefined
        : (problem ?? `with probes in the code, ${plural(missing.length, 'test')} did not run`);
    if (!isOpen) this.whyIncomplete = undefined;
    if (this.#lastNotice) await this.#control(this.#lastNotice);
  }

  /** Traces these tests, and tries on them whatever is still open. Gives why they could not be traced. */
  async #stage(scope: Scope, which: string): Promise<string | undefined> {
    const traced = await this.#trace(scope, which);
    if (traced.problem) return traced.problem;
    this.traces.push(traced);
    for (const id of traced.failing) this.#discounted.add(id);
    for (const step of this.#subject.steps) for (const each of this.traces) await this.#tryUntilNoticed(step, each);
    return undefined;
  }

  async #tryUntilNoticed(step: Step, traced: Trace): Promise<void> {
    const { site } = step.planned;
    for (const batch of batchesOf(this.#untried(site, traced), step.fn.file)) {
      if (
        this.#attempts.get(site)?.outcome === 'noticed' ||
        batch.length === 0 ||
        this.#runs.isOver ||
        !this.#isNeeded(step)
      )
        return;
      const ranScope = await this.#try(step, batch, traced);
      if (ranScope === traced.scope || ranScope === 'all') return;
    }
  }

  async #trace(scope: Scope, which: string): Promise<Trace> {
    const { commit, commitWith, expected, whose } = this.#subject;
    const label = `${scope === 'all' ? 'All' : 'The'}${scope === 'all' ? '' : ` ${which}`} tests${whose}, with no break`;
    const once = (runsSetup: boolean): Promise<Trace> =>
      trace(this.#runs, { label, commit, scope, runsSetup }, expected, commitWith !== undefined);
    const first = await once(this.#runsSetup);
    if (!this.#runs.context.job.policy.setup || this.#runs.isOver) return first;
    // `setup` may need the network or a secret, while the tests do without.
    if (this.#runsSetup && first.problem) {
      this.#runsSetup = false;
      return once(false);
    }
    // The tests may run what `setup` builds. It is built once, since every break is in it.
    if (commitWith || first.hasHits || this.traces.some(({ hasHits }) => hasHits)) return first;
    const built = await once(true);
    return built.problem ? first : built;
  }

  /** Tries one break on some tests. Gives what was really run. */
  async #try(step: Step, batch: readonly TestRef[], traced: Trace): Promise<Scope> {
    const { commit, commitWith, whose, confirms } = this.#subject;
    const { site, kind } = step.planned;
    const request: Request = {
      label: describeBreak(step.fn, step.planned) + (whose && `, under the tests${whose}`),
      commit: commitWith ? await commitWith(step) : commit,
      site: commitWith ? undefined : site,
      scope: traced.scope === 'focus' || batch.some(({ file }) => !file) ? traced.scope : batch,
      // A test that fails anyway would stop the run for nothing, and a finding names all the old tests that notice.
      stopsEarly: this.#discounted.size === 0 && confirms <= 1,
      runsSetup: this.#runsSetup,
      expectedMs: traced.durationMs,
    };
    let { attempt, run } = await this.#attempt(step, request, batch, traced);
    if (attempt.outcome === 'noticed' && this.#confirmed < confirms && !this.#runs.isOver) {
      const again = await this.#attempt(
        step,
        { ...request, label: `${request.label}, again`, stopsEarly: false },
        batch,
        traced,
      );
      const flaky = subtract(attempt.by ?? [], again.attempt.by ?? []);
      for (const id of again.attempt.problem ? [] : flaky) this.#discounted.add(id);
      const inBoth = subtract(attempt.by ?? [], flaky);
      const isRepeated = inBoth.length > 0 || flaky.length === 0;
      attempt =
        again.attempt.outcome !== 'noticed'
          ? again.attempt
          : isRepeated
            ? { outcome: 'noticed', by: inBoth }
            : notTried('different tests failed each time');
      if (attempt.outcome === 'noticed' && kind !== 'constant') this.#confirmed++;
    }
    const isAll = run.scope === 'all' || run.scope === traced.scope;
    const tried = this.#tried.get(site) ?? new Set();
    for (const test of isAll ? traced.usable(site).tests : batch) tried.add(this.#keyIn(traced, test));
    this.#tried.set(site, tried);
    if (attempt.outcome === 'noticed' || !this.#attempts.get(site)?.problem) this.#attempts.set(site, attempt);
    this.#runs.context.job.log.note(describeAttempt(attempt));
    return run.scope;
  }

  async #attempt(
    step: Step,
    request: Request,
    batch: readonly TestRef[],
    traced: Trace,
  ): Promise<{ attempt: Attempt; run: Ran }> {
    const { commit, commitWith, expected } = this.#subject;
    const run = await this.#runs.run(request);
    const reached = run.hits.of(step.planned.site);
    const standsIn = isStandIn(expected);
    const isBuildFailure = (id: string): boolean =>
      commitWith !== undefined && step.fn.fn.source.language.isCompiled && standsIn(id);
    const attempt = judgeRun(run, { discounted: this.#discounted, hasRun: reached.length > 0, isBuildFailure });
    if (attempt.outcome === 'noticed') {
      this.#lastNotice = { ...request, commit };
      // With no test to name, the selection itself may be what hangs or does not load.
      const isNamed = attempt.by?.some((id) => !standsIn(id));
      return { attempt: isNamed ? attempt : ((await this.#control(this.#lastNotice)) ?? attempt), run };
    }
    const ranThem = commitWith
      ? (run.results?.passed.length ?? 0) >= traced.results.passed.length
      : batch.every((asked) => reached.some((test) => mayBeSame(asked, test)));
    if (attempt.outcome !== 'survived' || ranThem) return { attempt, run };
    if (!Array.isArray(run.scope) || this.#runs.isOver)
      return { attempt: notTried('not all of the tests ran, as when a cache answers for them'), run };
    return this.#attempt(step, { ...request, scope: 'all', expectedMs: this.#runs.context.mainMs }, batch, traced);
  }

  /**
   * Runs the tests of a notice again with no break, since they may need the others, or an earlier break may have spoiled
   * their data. Whatever the failing ones noticed no longer counts. Gives the outcome for that notice if it does not stand.
   */
  async #control(request: Request): Promise<Attempt | undefined> {
    if (request.scope === 'all' && this.#subject.commitWith === undefined && this.#attempts.size <= 1) return undefined;
    const key = Array.isArray(request.scope) ? request.scope.map(keyOf).join('\n') : String(request.scope);
    const label = `The same tests${this.#subject.whose}, with no break`;
    const run = this.#controls.get(key) ?? (await this.#runs.run({ ...request, label, site: undefined }));
    this.#controls.set(key, run);
    const failed = run.results?.failed.filter((id) => !this.#discounted.has(id)) ?? [];
    if (run.problem === OVER_BUDGET || (run.results && failed.length === 0)) return undefined;
    const doubt = notTried(
      `with no break, the same tests do not pass either: ${run.problem ?? `${someOf(failed, 3)} failed`}`,
    );
    for (const [site, { outcome, by = [] }] of this.#attempts)
      if (outcome === 'noticed' && (!run.results || subtract(by, failed).length === 0)) this.#attempts.set(site, doubt);
    return doubt;
  }

  #untried(site: number, traced: Trace): TestRef[] {
    return traced.usable(site).tests.filter((test) => !this.#tried.get(site)?.has(this.#keyIn(traced, test)));
  }

  /** A test that is not known is another one in each trace. */
  #keyIn(traced: Trace, test: TestRef): string {
    return keyOf(test) || String(this.traces.indexOf(traced));
  }

  #isNeeded(step: Step): boolean {
    // A block that no test reaches says all that forcing its condition could.
    return this.reaching(step.block.site).length > 0 && isNeeded(step, (site) => this.#attempts.get(site));
  }
}

function describeAttempt({ outcome, problem, by: [first] = [] }: Attempt): string {
  if (problem) return `Not tried: ${problem}.`;
  if (outcome === 'survived') return 'They still pass.';
  return first === undefined ? 'Noticed: the run does not pass.' : `Noticed by ${first}`;
}
