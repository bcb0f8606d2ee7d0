/** Which tests reach each site, as far as the tests have been traced. */

import { SLOW_SUITE_MS } from '../runners/selection.ts';
import type { TestRef } from '../runners/suite.ts';
import { plural } from '../text/wording.ts';
import { distinct, keyOf } from './hits.ts';
import { OVER_BUDGET, type Runs, type Scope } from './runs.ts';
import { absentFrom, type Trace, type Traced, trace } from './trace.ts';

/** One version of the tests, on code with no break on. */
export interface TracedTests extends Traced {
  commit: string;
  /** Names them in the log: "tests", or "base's tests". */
  name: string;
  /** The few that the PR writes. They are traced first if the suite is slow. */
  own?: readonly TestRef[];
  /** The old tests beside those, which are next if they leave a site unreached. */
  neighbours?: readonly TestRef[];
  /** The files that are likeliest to settle everything. */
  near: readonly TestRef[];
  /** The rest, as far as it is known. Undefined if it is not to be run. */
  others: readonly TestRef[] | undefined;
}

/** A busy machine can add this much to a short suite, and a trace that is cut off shows nothing. */
const BUSY_SPELL_MS = 25_000;

export class Coverage {
  readonly traces: Trace[] = [];
  /** Code with no probes differs in every run, so `setup` may have to build it each time. */
  runsSetup: boolean;
  readonly #runs: Runs;
  readonly #suite: TracedTests;
  #problem: string | undefined;
  #nearCount = 0;
  #isWidest = false;

  constructor(runs: Runs, suite: TracedTests, runsSetup = !suite.hasProbes) {
    [this.#runs, this.#suite] = [runs, suite];
    this.runsSetup = runsSetup;
  }

  reaching(site: number): TestRef[] {
    return distinct(this.traces.flatMap((each) => each.reaching(site)));
  }

  /** The trace of whole files in which the site was first reached, unless that took the rest of the suite. */
  nearestReaching(site: number): Trace | undefined {
    const isWhole = ({ scope }: Trace): boolean => typeof scope === 'string' || scope.every(({ name }) => !name);
    return this.traces
      .slice(0, Math.max(1, this.#nearCount))
      .find((each) => isWhole(each) && each.usable(site).tests[0]);
  }

  /** Why some test that has not been traced may reach more, if one may. */
  whyIncomplete(): string | undefined {
    if (!this.#suite.others) return this.#problem;
    const absent = absentFrom(
      this.traces.map(({ results }) => results),
      this.#suite.expected,
    );
    if (absent.length === 0) return undefined;
    return this.#problem ?? `with probes in the code, ${plural(absent.length, 'test')} did not run`;
  }

  /**
   * Whether it is the last moment at which the whole suite can still be traced, while a site is unreached. That no test
   * gets there is the surer answer, so breaks must then wait.
   */
  get isLastChance(): boolean {
    if (this.#isWidest || !this.#suite.others) return false;
    const [{ mainMs }, stepMs] = [this.#runs.context, this.traces.at(-1)?.durationMs ?? 0];
    const slackMs = Math.max(mainMs / 5, Math.min(mainMs, BUSY_SPELL_MS));
    const isLate = this.#runs.hasRoomFor(mainMs) && !this.#runs.hasRoomFor(mainMs + slackMs + 2 * stepMs);
    return isLate && this.#isShort() && this.#isIncomplete();
  }

  /** Traces more and more of the tests, and pauses after each step. The caller stops it once nothing is open. */
  async *widen(): AsyncGenerator<void> {
    const hasTracedNear = yield* this.#traceNear();
    this.#nearCount = this.traces.length;
    this.#isWidest = true;
    await this.#traceRest(hasTracedNear);
    yield;
  }

  /** Ends with false if it gives up on small steps. */
  async *#traceNear(): AsyncGenerator<void, boolean> {
    const { own = [], neighbours = [], near, name } = this.#suite;
    const { hasFocus, context } = this.#runs;
    if (!hasFocus && context.mainMs >= SLOW_SUITE_MS && own.length > 0) {
      await this.#addFew(own, `This PR's own ${name}`);
      // Where a run is mostly build and start-up, the budget buys only a few, and small steps would use them up.
      const isCostly = (this.traces[0]?.durationMs ?? 0) > context.mainMs / 2;
      if (!isCostly || !this.#isShort()) yield;
      if (isCostly || this.isLastChance) return false;
      if (this.#isShort() && neighbours.length > 0 && this.traces.length > 0 && this.#isIncomplete()) {
        await this.#addFew(neighbours, `The ${name} beside those`);
        yield;
        if (this.isLastChance) return false;
      }
    }
    const tracedWhole = new Set(this.traces.length > 0 ? own.map(keyOf) : []);
    const scope = hasFocus ? 'focus' : near.filter((test) => !tracedWhole.has(keyOf(test)));
    if (scope.length > 0 && this.#isIncomplete()) {
      await this.#add(scope, `The nearest ${name}`, 0);
      yield;
    }
    return true;
  }

  #isShort(): boolean {
    return this.#suite.sites.some((site) => this.reaching(site).length === 0);
  }

  #isIncomplete(): boolean {
    return this.traces.at(-1)?.scope !== 'all' && (this.traces.length === 0 || this.whyIncomplete() !== undefined);
  }

  async #traceRest(hasTracedNear: boolean): Promise<void> {
    const [{ others, name }, { mainMs }] = [this.#suite, this.#runs.context];
    if (!others) return;
    const nearMs = Math.max(0, ...this.traces.map(({ scope, durationMs }) => (Array.isArray(scope) ? durationMs : 0)));
    // To leave the nearest tests out is worth a selection only if they are a good part of the suite.
    if (hasTracedNear && this.#isIncomplete() && others.length > 0 && nearMs > mainMs / 4)
      await this.#add(others, `The other ${name}`, mainMs - nearMs);
    if (this.#isIncomplete()) await this.#add('all', `All the ${name}`, mainMs);
  }

  /** Such tests may only pass after those that stand before them in their file, and then the trace is not kept. */
  async #addFew(scope: Scope, which: string): Promise<void> {
    const count = this.traces.length;
    await this.#add(scope, which, 0);
    if (this.traces[count]?.failing.length) this.traces.pop();
  }

  async #add(scope: Scope, which: string, expectedMs: number): Promise<void> {
    const traced = this.#runs.hasRoomFor(expectedMs) ? await this.#trace(scope, `${which}, with no break`) : undefined;
    this.#problem = traced ? traced.problem : OVER_BUDGET;
    if (traced && !traced.problem) this.traces.push(traced);
  }

  async #trace(scope: Scope, label: string): Promise<Trace> {
    const { commit, hasProbes } = this.#suite;
    const once = (runsSetup: boolean): Promise<Trace> =>
      trace(this.#runs, { label, commit, scope, runsSetup }, this.#suite);
    const first = await once(this.runsSetup);
    if (!this.#runs.setupMayBuild || this.#runs.isOver) return first;
    // `setup` may need the network or a secret, while the tests do without.
    if (this.runsSetup && first.problem) {
      this.runsSetup = false;
      return once(false);
    }
    if (!hasProbes || [first, ...this.traces].some(({ hasHits }) => hasHits)) return first;
    // No probe has reported, so the tests may run what `setup` builds. Once is enough, since every break is in that build.
    const built = await once(true);
    return built.problem ? first : built;
  }
}
