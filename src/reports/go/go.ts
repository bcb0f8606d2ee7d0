import type { Status } from '../../results/results.ts';
import { clip } from '../../text/wording.ts';
import { cutOff, type Emit, type ReportFormat, type ReportNotes, TooManyTests } from '../format.ts';
import { REPORT_LIMITS } from '../limits.ts';
import { appendLine, FAILURE_LENGTH, idOf, suiteFailure } from '../rows.ts';
import { firstLines, type LineReader, lineStream } from '../text/lines.ts';
import { LatestTime } from '../written.ts';
import { type GoEvent, parseEvent } from './events.ts';

const STATUSES = new Map<string, Status>([
  ['pass', 'passed'],
  ['fail', 'failed'],
  ['skip', 'skipped'],
]);

/** Before Go 1.24 this line is plain text among the events. */
const NOT_BUILT = /^FAIL\s+(\S+) \[(?:build|setup) failed\]$/;
/** Before Go 1.20 a result gets no event if the test's last output did not end its line. */
const PRINTED_RESULT = /--- (PASS|FAIL|SKIP): (\S+) \([\d.]+s\)\r?\n$/;
const CACHED = /^ok\s+\S+\s+\(cached\)/;

interface Test {
  output: string;
  /** Its result, as an event or its output gave it. */
  status?: Status | undefined;
  /** The top-level test, if this is a subtest. */
  root?: Test | undefined;
}

interface Package {
  /** The tests that have started and have no result yet. */
  running: Map<string, Test>;
  output: string;
  hasFailure: boolean;
}

const append = (text: string, more: string): string =>
  text.length < FAILURE_LENGTH ? text + more.slice(0, FAILURE_LENGTH - text.length) : text;

class GoReader implements LineReader {
  readonly #emit: Emit;
  /** The packages that have no result yet. */
  readonly #open = new Map<string, Package>();
  /** The compiler's words, by what it was building. */
  readonly #builds = new Map<string, string>();
  readonly #written = new LatestTime();
  readonly #cached: string[] = [];
  #strayText = '';
  #hasResult = false;
  #hasFailedBuild = false;
  #hasFailedPackage = false;

  constructor(emit: Emit) {
    this.#emit = emit;
  }

  line(line: string): void {
    const event = parseEvent(line);
    if (event) {
      this.#add(event);
      return;
    }
    const [, unbuilt] = NOT_BUILT.exec(line) ?? [];
    if (unbuilt) this.#closePackage(unbuilt, 'failed', this.#strayText || line);
    else if (!line.startsWith('go: downloading')) this.#strayText = appendLine(this.#strayText, line);
  }

  end(rest: string): ReportNotes {
    if (rest.trim() && !parseEvent(rest) && !NOT_BUILT.test(rest)) throw cutOff('it ends in the middle of a line');
    this.line(rest);
    const [unfinished] = this.#open.keys();
    if (unfinished !== undefined) throw cutOff(`the package ${clip(unfinished, 100)} has no result`);
    if (!this.#hasResult || (this.#hasFailedBuild && !this.#hasFailedPackage)) throw cutOff('it ends with the build');
    return { written: this.#written.value, cached: this.#cached };
  }

  #add(event: GoEvent): void {
    const { action, test, output } = event;
    if (action.startsWith('build-')) {
      this.#builds.set(event.package, append(this.#builds.get(event.package) ?? '', output));
      this.#hasFailedBuild ||= action === 'build-fail';
      return;
    }
    const state = this.#package(event.package);
    const status = STATUSES.get(action);
    if (!test) this.#written.add(event.time);
    if (!test && CACHED.test(output)) this.#cached.push(clip(event.package, 200));
    if (status && test) this.#closeTest(event.package, test, status);
    else if (status) this.#closePackage(event.package, status, this.#builds.get(event.failedBuild));
    // A benchmark that passes never gets a result.
    else if (action === 'run' && !test.startsWith('Benchmark'))
      state.running.set(test, { output: '', root: state.running.get(test.split('/', 1)[0] ?? '') });
    else if (action === 'output') addOutput(state, event);
    if (state.running.size > REPORT_LIMITS.tests) throw new TooManyTests();
  }

  #package(name: string): Package {
    const state = this.#open.get(name) ?? { running: new Map(), output: '', hasFailure: false };
    this.#open.set(name, state);
    return state;
  }

  #closeTest(packageName: string, test: string, status: Status, summary = ''): void {
    const state = this.#package(packageName);
    const running = state.running.get(test);
    const text = running?.output ?? '';
    if (running) running.status = status;
    state.running.delete(test);
    state.hasFailure ||= status === 'failed';
    // A rerun is a new run of the package, and the id names the package, so the whole report is one suite.
    const id = idOf(packageName, test);
    this.#emit({ id, suite: 0, status, failure: () => ({ summary, text }) });
  }

  #closePackage(name: string, status: Status, buildOutput: string | undefined): void {
    const state = this.#package(name);
    for (const [test, { status: printed, root, output }] of state.running) {
      // Go has been known to lose the event of a subtest whose parent passed.
      const known = printed ?? (root?.status === 'passed' ? 'passed' : undefined);
      if (!known && status !== 'failed')
        throw cutOff(`${clip(idOf(name, test), 100)} has no result. Did it exit the process?`);
      const cause = /^(?:panic|fatal error): .*/m.exec(output + state.output)?.[0];
      const summary = known ? '' : (cause ?? 'The process ended before this test did.');
      this.#closeTest(name, test, known ?? 'failed', summary);
    }
    if (status === 'failed' && !state.hasFailure) {
      const summary = buildOutput ? '' : 'The package failed outside its tests.';
      this.#emit(suiteFailure(name, { summary, text: buildOutput ?? state.output }));
    }
    this.#open.delete(name);
    this.#hasResult = true;
    this.#hasFailedPackage ||= status === 'failed';
  }
}

function addOutput(state: Package, { test, output }: GoEvent): void {
  if (/^=== (?:RUN|PAUSE|CONT|NAME) /.test(output)) return;
  const running = state.running.get(test);
  if (running) running.output = append(running.output, output);
  else if (!test) state.output = append(state.output, output);
  const [, result = '', name = ''] = PRINTED_RESULT.exec(output) ?? [];
  const named = state.running.get(name);
  if (named) named.status = STATUSES.get(result.toLowerCase());
}

export const goTest: ReportFormat = {
  recognises(head) {
    const [first = ''] = firstLines(head);
    return /^\{"(?:Time|Action|ImportPath)"/.test(first) && Boolean(parseEvent(first)?.package);
  },
  isMarkedBy: (line) => NOT_BUILT.test(line) || parseEvent(line) !== undefined,
  open: (emit) => lineStream(new GoReader(emit)),
};
