import { mkdtempSync, realpathSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, dirname, join } from 'node:path';
import { type Finding, hasError } from '../findings/finding.ts';
import { OUR_IDENTITY, withGit } from '../git/run.ts';
import { askCommand } from '../os/command.ts';
import { remove, writeAtomically } from '../os/files.ts';
import type { Io } from '../os/io.ts';
import { renderFindings } from '../summary/terminal.ts';
import { CannotCheck } from '../text/errors.ts';
import { type Paint, renderOutcome, renderStep } from '../text/terminal.ts';
import { DEMO_PROJECT, SCENES, type Scene } from './scenes.ts';

interface Answer {
  exitCode: number | null;
  findings: Finding[];
  claim: string | null;
  error?: string;
}

/** Plays each scene by running this very program, and exits 0 only if each ends as it should. */
export async function demo(io: Io, say: (render: (paint: Paint) => string) => void): Promise<number> {
  const folder = mkdtempSync(join(realpathSync(tmpdir()), 'receipt-check-demo-'));
  const stage = new Stage(folder, io);
  try {
    await stage.setUp();
    const { claim } = await stage.run([]);
    if (!claim)
      throw new CannotCheck(
        'The honest run of the demo project did not pass. The demo needs Node 20.20 or later, git and bash.',
      );

    let surprises = 0;
    for (const scene of SCENES) {
      say((paint) => renderStep(scene.title, paint));
      if (!scene.caughtBy) say(() => `\n${claim}\n\n`);
      const { exitCode, findings } = await stage.play(scene, claim);
      const asExpected = scene.caughtBy
        ? exitCode === 1 && hasError(findings.filter(({ code }) => code === scene.caughtBy))
        : exitCode === 0;
      say(
        (paint) =>
          renderFindings(findings, paint) ||
          `${renderOutcome('pass', 'the gate ran the tests again and got the same results', paint)}\n`,
      );
      if (!asExpected)
        say(
          (paint) =>
            `${paint('red', `That should have ${scene.caughtBy ? `failed with ${scene.caughtBy}` : 'passed'}.`)}\n\n`,
        );
      surprises += Number(!asExpected);
    }
    say((paint) =>
      surprises > 0
        ? renderOutcome('fail', `${surprises} of ${SCENES.length} did not go as they should`, paint)
        : renderOutcome('demo', `the honest claim passed, and all ${SCENES.length - 1} faults were caught`, paint),
    );
    return surprises > 0 ? 1 : 0;
  } finally {
    remove(folder);
  }
}

/** The temporary repository. */
class Stage {
  readonly root: string;
  readonly env: NodeJS.ProcessEnv;
  readonly #bodyFile: string;
  readonly #signal: AbortSignal;

  constructor(folder: string, { env, signal }: Io) {
    // Under another node:test run, the inner one would report to that instead of writing its file.
    this.env = { ...env, NODE_TEST_CONTEXT: undefined, PATH: dirname(process.execPath) + delimiter + (env.PATH ?? '') };
    // The only code that is broken is the demo's own, which adds up prices.
    this.env.RECEIPT_CHECK_DISPOSABLE = '1';
    this.root = join(folder, 'cart');
    this.#bodyFile = join(folder, 'body.md');
    this.#signal = signal;
  }

  async setUp(): Promise<void> {
    this.#write(DEMO_PROJECT);
    await withGit(this, (git) => git.init(['--initial-branch=main']));
    await this.#commit();
  }

  async play({ commit, leaveUncommitted = {}, body, args = [] }: Scene, claim: string): Promise<Answer> {
    await withGit(this, (git) => git.checkout(['--force', '-B', 'work', 'main']));
    if (commit) {
      this.#write(commit);
      await this.#commit();
    }
    this.#write(leaveUncommitted);
    if (body) writeAtomically(this.#bodyFile, body(claim));
    return this.run([...(body ? ['--body', this.#bodyFile] : []), ...args]);
  }

  async run(args: string[]): Promise<Answer> {
    const command = [process.execPath, process.argv[1] ?? '', 'run', '--json', ...args];
    const { exitCode, stdout } = await askCommand(command, { cwd: this.root, env: this.env, signal: this.#signal });
    const answer: Answer = { ...JSON.parse(stdout), exitCode };
    if (answer.error) throw new CannotCheck(answer.error);
    return answer;
  }

  #write(files: Record<string, string>): void {
    for (const [path, text] of Object.entries(files)) writeAtomically(join(this.root, path), text);
  }

  async #commit(): Promise<void> {
    await withGit(this, (git) => git.add(['--force', ...Object.keys(DEMO_PROJECT)]));
    await withGit(this, (git) => git.commit('Work on the cart', ['--no-gpg-sign']), { env: OUR_IDENTITY });
  }
}
