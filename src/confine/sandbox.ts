import { execFileSync } from 'node:child_process';
import { chmodSync, constants, mkdirSync, mkdtempSync, realpathSync, statSync } from 'node:fs';
import { isAbsolute, join, relative } from 'node:path';
import type { Job } from '../job/job.ts';
import { remove } from '../os/files.ts';
import { Mounts, mayUse } from './mounts.ts';

/** It sees none of the machine's processes or networks, and ends with us. */
const ISOLATION = ['--unshare-pid', '--unshare-net', '--unshare-ipc', '--unshare-uts', '--die-with-parent'];
/** Root would keep every capability, and could undo the mounts. These act only on what is inside. */
const ROOT_KEEPS = ['CHOWN', 'DAC_OVERRIDE', 'FOWNER', 'SETUID', 'SETGID', 'KILL', 'NET_BIND_SERVICE'];

/** A copy of the machine, made by bubblewrap. Commands run in it one after another, and their writes go to a layer. */
export class Sandbox {
  /** The layer, which is on the disk so that reports can be read from it. */
  readonly folder: string;
  /** Goes in front of a command, to run it inside. */
  readonly launcher: string[];
  /** The folders whose writes go to the layer, outermost first. */
  readonly #overlaid: string[];

  constructor({ repository, env }: Pick<Job, 'repository' | 'env'>) {
    const mounts = new Mounts();
    // Variables name the home folder and the caches that builds write to.
    const named = ['/tmp', '/var/tmp', ...Object.values(env)]
      .filter(isWritableFolder)
      .map((path) => realpathSync(path));
    const written = [...named.filter((path) => mounts.canOverlay(path)), repository.commonDir, repository.root];
    this.#overlaid = [...new Set(written.map((path) => mounts.topOf(realpathSync(path))))].sort();
    this.folder = mkdtempSync(join(realpathSync(env.TMPDIR || '/tmp'), 'receipt-check-layer-'));
    const capabilities = process.getuid?.() === 0 ? ROOT_KEEPS.flatMap((name) => ['--cap-add', `CAP_${name}`]) : [];
    this.launcher = [
      ...['bwrap', ...ISOLATION, '--cap-drop', 'ALL', ...capabilities],
      ...mounts.showAll(this.#overlaid),
      ...this.#overlaid.flatMap((path, index) => this.#makeOverlay(path, index)),
      '--',
    ];
  }

  /** Where the layer keeps what is written to `path` inside. */
  pathOf(path: string): string {
    const index = this.#overlaid.findLastIndex((folder) => `${path}/`.startsWith(`${folder}/`));
    return join(this.folder, String(index), path.slice(this.#overlaid[index]?.length));
  }

  /** The other way round. */
  seenAs(kept: string): string {
    const [index, ...rest] = relative(this.folder, kept).split('/');
    return join(this.#overlaid[Number(index)] ?? '/', ...rest);
  }

  throwAway(): void {
    // The kernel's work folders, and Go's module cache, are made so that even their owner may not empty them.
    execFileSync('chmod', ['-R', 'u+rwX', this.folder], { stdio: 'ignore' });
    remove(this.folder);
  }

  #makeOverlay(path: string, index: number): string[] {
    const [writes, work] = [join(this.folder, String(index)), join(this.folder, `${index}-work`)];
    for (const folder of [writes, work]) mkdirSync(folder);
    // Inside, the overlaid folder has this one's mode.
    chmodSync(writes, statSync(path).mode | 0o700);
    return ['--overlay-src', path, '--overlay', writes, work, path];
  }
}

function isWritableFolder(path: string | undefined): path is string {
  return path !== undefined && isAbsolute(path) && mayUse(`${path}/.`, constants.W_OK);
}
