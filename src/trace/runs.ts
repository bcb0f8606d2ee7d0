/** Makes the runs of the trace and the breaks: only the tests that are asked for, and none past the budget. */

import { posix } from 'node:path';
import type { BrokenCodeRunner } from '../confine/broken-code.ts';
import { makeCommit } from '../git/make-commit.ts';
import type { TrackedFiles } from '../git/tracked.ts';
import type { Job } from '../job/job.ts';
import { withTightHeap } from '../os/heap.ts';
import { type Selector, selectorFor } from '../runners/selection.ts';
import type { Selection, TestRef } from '../runners/suite.ts';
import { locator } from '../suite/locate.ts';
import type { Outcome } from '../suite/variants.ts';
import { pathMatcher } from '../text/glob.ts';
import type { Channel } from './channel.ts';
import { Hits, keyOf } from './hits.ts';

/** Some tests, those of the policy's `focus`, or all. */
export type Scope = readonly TestRef[] | 'focus' | 'all';

export interface RunRequest {
  label: string;
  commit: string;
  scope: Scope;
  /** The dormant break to switch on. */
  site?: number | undefined;
  stopsEarly?: boolean;
  runsSetup?: boolean;
  /** How long it should take. After several times that, it has hung. */
  expectedMs?: number;
  /** Outside any sandbox and with the job's secrets. No break may be on. */
  isUnrestricted?: boolean;
}

/** `scope` is what was really run, which is all the tests where the runner cannot be told to run some. */
export type RunResult = Outcome & { hits: Hits; scope: Scope };

export const OVER_BUDGET = 'it did not fit in `mutation.budget`';

/** A run that has started may end this long after the budget has. */
const GRACE_MS = 3000;
/** The seconds are for a build. */
const HANG = { times: 4, plusMs: 5000 };
/** Windows allows no longer a variable, and no longer a command line to pass it on in. */
const LONGEST_VARIABLE = 30_000;

export interface RunsContext {
  job: Job;
  runner: BrokenCodeRunner;
  channel: Channel;
  tracked: TrackedFiles;
  /** The tests of the main run. */
  ids: readonly string[];
  /** The files that hold breaks. */
  files: readonly string[];
  /** Globs for what a run may build anew from them. */
  builds: readonly string[];
  /** A compiler's output is worth keeping from one run to the next. */
  keepsBuild: boolean;
  startedAt: number;
  budgetMs: number;
  /** How long the main run took. */
  mainMs: number;
}

export class Runs {
  count = 0;
  readonly context: RunsContext;
  readonly #endsAt: number;
  #keepsBuild: boolean;
  readonly #identify: (file: string, name: string) => TestRef;
  readonly #receiptFiles: string;
  readonly #selectors = new Map<string, Selector>();
  /** The commit for each selection that takes one. */
  readonly #commits = new Map<string, string>();

  constructor(context: RunsContext) {
    const { job, files, startedAt, budgetMs } = context;
    this.context = context;
    this.#keepsBuild = context.keepsBuild;
    this.#endsAt = startedAt + budgetMs;
    this.#identify = testIdentifier(context);
    this.#receiptFiles = files
      .map((file) => posix.relative(job.policy.directory, file).replace(/^-/, './-'))
      .join('\n');
  }

  get hasFocus(): boolean {
    return this.context.job.policy.mutation.focus !== undefined && this.#receiptFiles.length <= LONGEST_VARIABLE;
  }

  get isOver(): boolean {
    return Date.now() >= this.#endsAt;
  }

  /** Whether the next run starts with nothing that a break has written. */
  get isUnspoiled(): boolean {
    return !this.#keepsBuild && this.context.runner.restricted?.startAfresh !== undefined;
  }

  /** A `setup` that has its inputs named only installs, so it builds neither probes nor breaks. */
  get setupMayBuild(): boolean {
    const { policy } = this.context.job;
    return policy.setup !== undefined && policy['setup-inputs'].length === 0;
  }

  /** Whether a run of this length can still be made. */
  hasRoomFor(ms: number): boolean {
    return Date.now() + ms < this.#endsAt + GRACE_MS;
  }

  async run(request: RunRequest): Promise<RunResult> {
    const { job, runner, channel, builds } = this.context;
    const { label, site = 0, expectedMs, isUnrestricted = false } = request;
    const runsSetup = request.runsSetup === true && this.setupMayBuild;
    const { policy } = job;
    const { scope, commit, command = policy.command, env } = await this.#select(request);
    const deadline = this.#endsAt + GRACE_MS;
    const timeoutMs = Math.min(
      policy.timeout,
      expectedMs === undefined ? Infinity : HANG.times * expectedMs + HANG.plusMs,
    );
    const place = isUnrestricted ? runner.unrestricted : runner.restricted;
    if (!place || (isUnrestricted && site !== 0)) throw new Error('A break was about to run where it may do harm.');

    this.count++;
    // What one break has spoiled must not fail the tests of the next.
    if (!this.#keepsBuild) place.startAfresh?.();
    this.#keepsBuild ||= runsSetup;
    channel.open(place.pathOf, site);
    const under = {
      ...job,
      policy: { ...policy, command, ignore: [...policy.ignore, ...builds] },
      env: { ...job.env, ...env },
    };
    const outcome = await place.run({ label, commit, timeoutMs, under, probing: { runsSetup, deadline } });
    const isCutShort = !outcome.results && Date.now() >= deadline;
    // A large log takes seconds to read, and there are none left.
    const hits = isCutShort ? new Hits() : withTightHeap(() => channel.read(place.pathOf, this.#identify));
    channel.close(place.pathOf);
    return {
      ...(isCutShort ? { problem: OVER_BUDGET, isUnsound: true, durationMs: outcome.durationMs } : outcome),
      hits,
      scope,
    };
  }

  async #select({
    commit,
    scope,
    stopsEarly = false,
  }: RunRequest): Promise<Omit<Selection, 'files'> & Pick<RunRequest, 'scope' | 'commit'>> {
    const { job } = this.context;
    if (scope === 'focus')
      return { scope, commit, command: job.policy.mutation.focus, env: { RECEIPT_FILES: this.#receiptFiles } };
    const selector = this.#selectors.get(commit) ?? (await selectorFor({ ...job, commit }));
    this.#selectors.set(commit, selector);
    const some = scope === 'all' ? undefined : await selector.only(scope, { stopEarly: stopsEarly });
    if (!some || scope === 'all') return { ...(await selector.all({ stopEarly: stopsEarly })), scope: 'all', commit };
    if (some.files.length === 0) return { ...some, scope, commit };
    const key = [commit, stopsEarly, ...scope.map(keyOf)].join('\n');
    const message = 'receipt-check: only some of the tests';
    const selected =
      this.#commits.get(key) ??
      (await makeCommit(job.repository, { parent: commit, files: some.files, message })).commit;
    this.#commits.set(key, selected);
    return { ...some, scope, commit: selected };
  }
}

/** A probe gives a path as its runner has it. One that is no test file, as in a program that a test starts, says nothing. */
function testIdentifier({ job, tracked, ids }: RunsContext): (file: string, name: string) => TestRef {
  const [locate, isTest] = [locator(job, tracked), pathMatcher(job.policy['test-files'])];
  const root = `${job.repository.root.replaceAll('\\', '/')}/`;
  const files = new Map<string, string>();
  const lastName = (id: string): string => id.split('::').at(-1)?.split(' ')[0] ?? '';
  let lastNames: Set<string> | undefined;
  const fileOf = (mentioned: string): string => {
    const path = mentioned.replaceAll('\\', '/');
    if (path.endsWith('/')) return path.startsWith(root) ? path.slice(root.length) || './' : '';
    const file = locate(path);
    return file && isTest(file) ? file : '';
  };
  return (mentioned, name) => {
    const file = files.get(mentioned) ?? fileOf(mentioned);
    if (!files.has(mentioned)) files.set(structuredClone(mentioned), file);
    // Where there is no test file to go by, the name is a thread's, which may be a worker's.
    if (file.endsWith('/')) lastNames ??= new Set(ids.map(lastName));
    const isKnown = file.endsWith('/') ? lastNames?.has(lastName(name)) : file;
    return { file, name: isKnown ? name : '' };
  };
}
