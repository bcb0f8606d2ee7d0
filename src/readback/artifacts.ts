import { resolve } from 'node:path';
import type { ArtifactReading } from '../evidence/readings.ts';
import { type CommandOptions, failureOf, runCommand } from '../os/command.ts';
import { digestFile } from '../os/digest.ts';
import { findArtifacts } from '../os/find.ts';
import type { Log } from '../os/io.ts';
import type { Artifact } from '../policy/readback.ts';
import { hideInLog } from '../secrets/output.ts';
import type { Secrets } from '../secrets/secrets.ts';
import type { Frame } from './content/images.ts';
import { phrasesOf } from './rules.ts';
import { WriteWatch } from './write-watch.ts';

interface ArtifactSettings {
  root: string;
  artifacts: readonly Artifact[];
  log: Log;
  /** For the `check` commands. */
  options: CommandOptions & { secrets: Secrets };
}

/** Notes the artifacts as they are before a command, to tell afterwards what it did to them. */
export function watchArtifacts(root: string, artifacts: readonly Artifact[]): WriteWatch {
  const watched = artifacts.filter(({ produced, changed }) => produced || changed);
  return new WriteWatch(watched.flatMap(({ path }) => findArtifacts(root, path)).map((path) => resolve(root, path)));
}

export async function readArtifacts(
  { root, artifacts, log, options }: ArtifactSettings,
  watch: WriteWatch,
  onFrame?: (frame: Frame) => void,
): Promise<ArtifactReading[]> {
  // The decoders are heavy, and most runs need none.
  if (artifacts.length === 0) return [];
  const { inspectFile } = await import('./content/inspect.ts');
  const hide = (text: string): string => hideInLog(options.secrets, text);
  const readings: ArtifactReading[] = [];
  for (const [entry, artifact] of artifacts.entries()) {
    log.step(`Reading back ${artifact.path}`);
    for (const path of findArtifacts(root, artifact.path)) {
      options.signal.throwIfAborted();
      const file = resolve(root, path);
      const digest = digestFile(file);
      if (!digest) continue;
      const content = await inspectFile(file, digest, { phrases: phrasesOf(artifact), hide, onFrame });
      const check =
        artifact.check && !content.problem ? await runCommand(artifact.check, { ...options, args: [file] }) : undefined;
      readings.push({
        entry,
        path,
        write: artifact.produced || artifact.changed ? watch.writeOf(file, digest.sha256) : undefined,
        ...content,
        checkFailure: check && failureOf(check),
      });
    }
  }
  return readings;
}
