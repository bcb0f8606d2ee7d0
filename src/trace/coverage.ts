/** Which tests reach each site, as far as the tests have been traced. */

import type { TestRef } from '../runners/selection.ts';
import { plural } from '../text/wording.ts';
import { distinct } from './hits.ts';
import { OVER_BUDGET, type Runs, type Scope } from './runs.ts';
import { absentFrom, type Trace, type Traced, trace } from './trace.ts';

/** One version of the tests, on code with no break on. */
export interface Suite extends Traced {
  commit: string;
  /** Names them in the log: "tests", or "base's tests". */
  name: string;
  /** Those that are likeliest to settle everything. */
  near: readonly TestRef[];
  /** The rest, as far as it is known. Undefined if it is not to be run. */
  others: readonly TestRef[] | undefined;
}

export class Coverage {
  readonly traces: Trace[] = [];
  /** Code with no probes differs in every run, so `setup` may have to build it each time. */
  runsSetup: boolean;
  readonly #runs: Runs;
  readonly #suite: Suite;
  #problem: string | undefined;

  constructor(runs: Runs, suite: Suite) {
    [this.#runs, this.#suite] = [runs, suite];
    this.runsSetup = !suite.hasProbes;
  }

  reaching(site: number): TestRef[] {
    return distinct(this.traces.flatMap((each) => each.reaching(site)));
  }

  /** Why some test that has not been traced may reach more, if one may. */
  whyIncomplete(): string | undefined {
    const absent = absentFrom(
      this.traces.map(({ results }) => results),
      this.#suite.expected,
    );
    if (absent.length === 0) return undefined;
    return this.#problem ?? `with probes in the code, ${plural(absent.length, 'test')} did not run`;
  }

  async traceNear(): Promise<void> {
    const scope = this.#runs.hasFocus ? 'focus' : this.#suite.near;
    if (scope.length > 0) await this.#add(scope, `The nearest ${this.#suite.name}`, 0);
  }

  async traceRest(): Promise<void> {
    const [{ others, name }, { mainMs }, [near]] = [this.#suite, this.#runs.context, this.traces];
    const isDue = (): boolean =>
      others !== undefined && this.traces.at(-1)?.scope !== 'all' && this.whyIncomplete() !== undefined;
    // To leave the nearest tests out is worth a selection only if they are a good part of the suite.
    if (isDue() && others?.length && Array.isArray(near?.scope) && near.durationMs > mainMs / 4)
      await this.#add(others, `The other ${name}`, mainMs - near.durationMs);
    if (isDue()) await this.#add('all', `All the ${name}`, mainMs);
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
    if (!this.#runs.context.job.policy.setup || this.#runs.isOver) return first;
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
