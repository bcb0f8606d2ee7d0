/**
 * A folder outside the checkout through which probes talk to us. The file `on` holds the number of the one break that is
 * switched on, and each probe adds `SITE<tab>FILE<tab>NAME` to `log` for each test that reaches it. The folder's path is
 * written into the source, because tox and task runners filter the environment.
 */

import { chmodSync, mkdirSync, mkdtempSync, realpathSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { CHANNEL_PREFIX } from '../languages/probes.ts';
import { entryAt, readPieces, remove } from '../os/files.ts';
import { removeIfWeDie } from '../os/guard.ts';
import type { TestRef } from '../runners/suite.ts';
import { Hits } from './hits.ts';

/** Where a run's view of a path is on this machine. */
type PathOf = (path: string) => string;

export class Channel {
  /** With `/` on every platform, so that it needs no escaping in source code. */
  readonly folder = mkdtempSync(join(realpathSync.native(tmpdir()), CHANNEL_PREFIX)).replaceAll('\\', '/');
  /** A break that stayed on would be live in whatever code a kill leaves behind. */
  readonly #release = removeIfWeDie(this.folder);
  #site = 0;

  /** Makes ready for a run. Site 0 is no break. */
  open(pathOf: PathOf, site: number): void {
    const folder = pathOf(this.folder);
    this.#site = site;
    mkdirSync(folder, { recursive: true });
    writeFileSync(join(folder, 'on'), String(site));
    writeFileSync(join(folder, 'log'), '');
    // A test may go on as another user, who can add to the log but not read it.
    chmodSync(join(folder, 'log'), 0o622);
    chmodSync(folder, 0o711);
  }

  /**
   * What the run logged: of that break's site alone, if one was on.
   * `identify` gives the test that a probe's words stand for.
   */
  read(pathOf: PathOf, identify: (file: string, name: string) => TestRef): Hits {
    const [log, hits, decoder] = [join(pathOf(this.folder), 'log'), new Hits(), new TextDecoder()];
    const wanted = this.#site === 0 ? '' : `${this.#site}\t`;
    let rest = '';
    for (const piece of entryAt(log)?.isFile() ? readPieces(log) : []) {
      const lines = (rest + decoder.decode(piece, { stream: true })).split('\n');
      rest = lines.pop() ?? '';
      for (const line of lines.filter((each) => each.startsWith(wanted))) {
        const [site, file = '', name = ''] = line.trimEnd().split('\t');
        hits.add(Number(site), identify(file, name));
      }
    }
    return hits;
  }

  /** Switches the break off. */
  close(pathOf: PathOf): void {
    for (const name of ['on', 'log']) remove(join(pathOf(this.folder), name));
  }

  remove(): void {
    remove(this.folder);
    this.#release();
  }
}
