/** Tries one break on some tests, and makes sure that what comes of it can be believed. */

import { isStandIn } from '../base/stand-ins.ts';
import { intersect, subtract } from '../results/lists.ts';
import type { TestRef } from '../runners/suite.ts';
import { someOf } from '../text/wording.ts';
import type { Coverage, TracedTests } from '../trace/coverage.ts';
import { keyOf, mayBeSame } from '../trace/hits.ts';
import { OVER_BUDGET, type RunRequest, type Runs, type Scope } from '../trace/runs.ts';
import type { Trace } from '../trace/trace.ts';
import type { PlacedBreak } from './order.ts';
import { type BreakResult, judgeRun, notTried } from './outcome.ts';
import { describeBreak, describeResult } from './wording.ts';

export interface Breaking {
  /** For code with no probes: makes the commit that has this one break for good. */
  commitWith?: ((step: PlacedBreak) => Promise<string>) | undefined;
  /** Which notices a blocking finding may hang on. They are tried twice, in case a test is flaky. */
  confirms: 'none' | 'first' | 'all';
  /** A test has failed on the old code, which shows as well as a second try that the tests are not hollow. */
  isProven?: boolean;
}

interface BreakRun {
  step: PlacedBreak;
  request: RunRequest;
  tests: readonly TestRef[];
  trace: Trace;
}

/** What came of a run with no break. */
interface Control {
  failed: readonly string[];
  problem: string | undefined;
}

export class BreakRunner {
  /** Some break has been noticed beyond doubt, so the tests are not hollow. */
  hasConfirmed = false;
  readonly #runs: Runs;
  readonly #subject: TracedTests & Breaking;
  readonly #coverage: Coverage;
  readonly #standsIn: (id: string) => boolean;
  readonly #results = new Map<number, BreakResult>();
  /** For each site, the tests that have run with its break on, and the traces of which all have. */
  readonly #tried = new Map<number, Set<string | Trace>>();
  readonly #flaky = new Set<string>();
  readonly #controls = new Map<string, Control>();
  #lastNotice: RunRequest | undefined;

  constructor(runs: Runs, subject: TracedTests & Breaking, coverage: Coverage) {
    [this.#runs, this.#subject, this.#coverage] = [runs, subject, coverage];
    this.#standsIn = isStandIn(subject.expected);
  }

  resultOf(site: number): BreakResult | undefined {
    return this.#results.get(site);
  }

  discounted(): Set<string> {
    return new Set([...this.#flaky, ...this.#coverage.traces.flatMap(({ failing }) => failing)]);
  }

  untried({ planned: { site } }: PlacedBreak, trace: Trace): TestRef[] {
    const tried = this.#tried.get(site);
    return tried?.has(trace) ? [] : trace.usable(site).tests.filter((test) => !test.file || !tried?.has(keyOf(test)));
  }

  canTry(step: PlacedBreak): boolean {
    return this.#coverage.traces.some((trace) => this.untried(step, trace).length > 0);
  }

  async make(step: PlacedBreak, tests: readonly TestRef[], trace: Trace, progress: string): Promise<void> {
    const { commit, commitWith, name, confirms } = this.#subject;
    const { site } = step.planned;
    const tried = this.#tried.get(site) ?? new Set();
    if (tried.has(trace)) return;
    const request: RunRequest = {
      label: `${progress}: ${describeBreak(step.fn, step.planned)}${name === 'tests' ? '' : `, under the ${name}`}`,
      ...(commitWith ? { commit: await commitWith(step) } : { commit, site }),
      scope: trace.scope === 'focus' || tests.some(({ file }) => !file) ? trace.scope : tests,
      // A test that fails anyway would stop the run for nothing, and a finding names all the old tests that notice.
      stopsEarly: this.discounted().size === 0 && confirms !== 'all',
      runsSetup: this.#coverage.runsSetup,
      expectedMs: trace.durationMs,
    };
    const breakRun = { step, request, tests, trace };
    const { judged, scope } = await this.#run(breakRun);
    const result = judged.outcome === 'noticed' ? await this.#confirm(judged, breakRun) : judged;
    this.#runs.context.job.log.note(describeResult(result), { isProgress: true });

    const ranAll = scope === 'all' || sameTests(scope, trace.scope);
    for (const test of ranAll ? trace.usable(site).tests : tests) tried.add(keyOf(test));
    this.#tried.set(site, ranAll ? tried.add(trace) : tried);
    // An earlier "not tried" stands, unless a test now notices the break.
    if (result.outcome === 'noticed' || !this.#results.get(site)?.problem) this.#results.set(site, result);
  }

  /** The tests may fail when they are picked out, or an earlier break may have spoiled their data. */
  async controlLastNotice(): Promise<void> {
    if (this.#lastNotice) await this.#control(this.#lastNotice);
  }

  /** `scope` is what was really run. */
  async #run(breakRun: BreakRun): Promise<{ judged: BreakResult; scope: Scope }> {
    const { step, request, tests, trace } = breakRun;
    const { hasProbes, commit } = this.#subject;
    const { isUnspoiled } = this.#runs;
    const run = await this.#runs.run(request);
    const { scope } = run;
    const reached = run.hits.of(step.planned.site);
    const judged = judgeRun(run, {
      discounted: this.discounted(),
      hasRun: hasProbes ? reached.length > 0 : undefined,
      isBuildFailure: (id) => !hasProbes && step.fn.fn.source.language.isCompiled && this.#standsIn(id),
    });
    if (judged.outcome === 'noticed') {
      const control = { ...request, commit, site: undefined };
      // The trace is a control already, if it ran the same tests on the same data.
      if (!(hasProbes && isUnspoiled && sameTests(scope, trace.scope))) this.#lastNotice = control;
      // With no test to name, the selection itself may be what hangs or does not load.
      const isNamed = judged.by?.some((id) => !this.#standsIn(id));
      return { judged: (!isNamed && (await this.#control(control))) || judged, scope };
    }
    // A later passing run of the same tests serves as the control.
    if (judged.outcome === 'survived' && this.#lastNotice && sameTests(scope, this.#lastNotice.scope))
      this.#lastNotice = undefined;
    const ranThem = hasProbes
      ? tests.every((asked) => reached.some((test) => mayBeSame(asked, test)))
      : (run.results?.passed.length ?? 0) >= trace.results.passed.length;
    if (ranThem || (judged.problem && run.isUnsound)) return { judged, scope };
    // The selection did not do what it was asked, so run them all.
    if (Array.isArray(scope) && !this.#runs.isOver)
      return this.#run({ ...breakRun, request: { ...request, scope: 'all', expectedMs: this.#runs.context.mainMs } });
    return {
      judged: judged.problem ? judged : notTried('not all of the tests ran, as when a cache answers for them'),
      scope,
    };
  }

  async #confirm(first: BreakResult, breakRun: BreakRun): Promise<BreakResult> {
    const { confirms, isProven = false } = this.#subject;
    this.hasConfirmed ||= isProven;
    if (confirms === 'none' || (confirms === 'first' && this.hasConfirmed) || this.#runs.isOver) return first;
    const { judged: second } = await this.#run({
      ...breakRun,
      request: { ...breakRun.request, label: `${breakRun.request.label}, again` },
    });
    if (second.problem) return second;
    const inBoth = intersect(first.by ?? [], second.by ?? []);
    const flaky = subtract(first.by ?? [], inBoth);
    if (inBoth.length === 0) for (const id of flaky) this.#flaky.add(id);
    if (second.outcome !== 'noticed') return second;
    if (inBoth.length === 0 && flaky.length > 0) return notTried('different tests failed each time');
    // A test that notices only a constant may still be hollow.
    this.hasConfirmed ||= breakRun.step.planned.kind !== 'constant';
    return { outcome: 'noticed', by: inBoth };
  }

  /** Makes a run again with no break. If it fails too, takes back what its failing tests noticed, and gives that outcome. */
  async #control(request: RunRequest): Promise<BreakResult | undefined> {
    const key = Array.isArray(request.scope) ? request.scope.map(keyOf).join('\n') : String(request.scope);
    const control = this.#controls.get(key) ?? (await this.#runControl(request));
    this.#controls.set(key, control);
    const { problem } = control;
    const failed = subtract(control.failed, [...this.discounted()]);
    if (problem === OVER_BUDGET || (!problem && failed.length === 0)) return undefined;
    const doubt = notTried(
      `with no break, the same tests do not pass either: ${problem ?? `${someOf(failed, 3)} failed`}`,
    );
    for (const [site, { outcome, by = [] }] of this.#results)
      if (outcome === 'noticed' && (problem || subtract(by, failed).length === 0)) this.#results.set(site, doubt);
    return doubt;
  }

  async #runControl(request: RunRequest): Promise<Control> {
    const label = `The same ${this.#subject.name}, with no break`;
    const { results, problem } = await this.#runs.run({ ...request, label });
    return { failed: [...new Set(results?.failed)], problem };
  }
}

function sameTests(a: Scope, b: Scope): boolean {
  if (typeof a === 'string' || typeof b === 'string') return a === b;
  return a.map(keyOf).sort().join() === b.map(keyOf).sort().join();
}
