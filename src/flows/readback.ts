import { join, resolve } from 'node:path';
import type { TrackedFiles } from '../git/status.ts';
import { type Finding, hasError } from '../model/finding.ts';
import { type Command, formatCommand, type Policy } from '../model/policy.ts';
import type { Artifact, ArtifactReading } from '../model/readback.ts';
import { inspectFile } from '../readback/content.ts';
import type { Frame } from '../readback/images.ts';
import { grade } from '../rules/grade.ts';
import { judgeArtifacts, twins } from '../rules/readback.ts';
import { failureOf } from '../system/command.ts';
import { digestFile } from '../system/digest.ts';
import { entryAt, move, remove, writeStamp } from '../system/files.ts';
import { findFiles } from '../system/glob.ts';
import { runInGate } from './gate.ts';
import type { Session } from './session.ts';

interface Place {
  repository: { root: string };
  policy: Pick<Policy, 'directory' | 'timeout' | 'artifacts'>;
}

/** What the artifacts were before a command, to tell afterwards what it did to them. */
export interface Watch {
  /** Call it once the command has ended, however it ended. */
  finish(): void;
  writeOf(path: string, sha256: string): ArtifactReading['write'];
}

/**
 * With `aside`, untracked `produced` files are moved there first, as old reports are: only then can a generator that
 * writes the same bytes again be told from one that merely touches the file. What it does not write is put back.
 */
export function watchArtifacts(
  root: string,
  artifacts: readonly Artifact[],
  aside?: { tracked: TrackedFiles; into: string },
): Watch {
  const matches = (wanted: (artifact: Artifact) => unknown): Set<string> =>
    new Set(artifacts.filter(wanted).flatMap(({ path }) => findFiles(root, '.', [path])));
  const before = new Map<string, { stamp: string | undefined; sha256: string | undefined }>();
  for (const path of matches(() => true)) {
    before.set(path, { stamp: writeStamp(resolve(root, path)), sha256: digestFile(resolve(root, path))?.sha256 });
  }
  const moved = aside ? [...matches(({ produced }) => produced)].filter((path) => !aside.tracked.has(path)) : [];
  const kept = (path: string): string => join(aside?.into ?? '', path);
  for (const path of moved) {
    remove(kept(path));
    move(join(root, path), kept(path));
  }

  const putBack = new Map<string, 'none' | 'touched'>();
  return {
    finish() {
      for (const path of moved) {
        const now = entryAt(join(root, path));
        const old = entryAt(kept(path));
        if (!old || (now && (now.size > 0 || old.size === 0))) continue;
        putBack.set(path, now ? 'touched' : 'none');
        move(kept(path), join(root, path));
      }
    },
    writeOf(path, sha256) {
      const old = before.get(path);
      if (old?.sha256 !== sha256) return 'new';
      return putBack.get(path) ?? (old.stamp === writeStamp(resolve(root, path)) ? 'none' : 'rewritten');
    },
  };
}

export async function readArtifacts(
  session: Session,
  place: Place,
  watch: Watch,
  onFrame?: (frame: Frame) => void,
): Promise<ArtifactReading[]> {
  const { root } = place.repository;
  const readings: ArtifactReading[] = [];
  for (const [entry, artifact] of place.policy.artifacts.entries()) {
    session.step(`Reading back ${artifact.path}`);
    for (const path of findFiles(root, '.', [artifact.path])) {
      session.signal.throwIfAborted();
      const file = resolve(root, path);
      const digest = digestFile(file);
      if (!digest) continue;
      const content = await inspectFile(file, digest, {
        phrases: [...(artifact.contains ?? []), ...(artifact.absent ?? [])],
        onFrame,
      });
      const check =
        artifact.check && !content.problem
          ? await runInGate(session, place, artifact.check, { args: [file] })
          : undefined;
      readings.push({
        entry,
        path,
        write: watch.writeOf(path, digest.sha256),
        ...content,
        checkFailure: check && failureOf(check),
      });
    }
  }
  return readings;
}

export interface ReadbackReport {
  outcome: 'pass' | 'fail';
  findings: Finding[];
  files: ArtifactReading[];
}

/** `receipt-check readback`: runs a producing command, if there is one, and reads its files. It needs no repository. */
export async function readBack(
  session: Session,
  request: {
    cwd: string;
    files: string[];
    expected: Omit<Artifact, 'path'>;
    command: Command | undefined;
    timeout: number;
  },
  onFrame?: (frame: Frame) => void,
): Promise<ReadbackReport> {
  const { cwd, command, expected, timeout } = request;
  const artifacts = [...new Set(request.files)].map((path) => ({ ...expected, path, produced: command !== undefined }));
  const place = { repository: { root: cwd }, policy: { directory: '.', timeout, artifacts } };
  const watch = watchArtifacts(cwd, artifacts);
  if (command) {
    session.step(`Running ${formatCommand(command)}`);
    const failure = failureOf(await runInGate(session, place, command));
    const fix = 'Its output says why. Whatever files are there were not read, and must not be used.';
    if (failure)
      return {
        outcome: 'fail',
        findings: grade([{ code: 'command-failed', message: `The command ${failure}.`, fix }], {}),
        files: [],
      };
  }
  const files = await readArtifacts(session, place, watch, onFrame);
  // `--distinct` is about all the files named, not the matches of each name.
  const each = judgeArtifacts(
    artifacts.map((artifact) => ({ ...artifact, distinct: false })),
    files,
  );
  const findings = grade([...each, ...(expected.distinct ? twins(files) : [])], {});
  return { outcome: hasError(findings) ? 'fail' : 'pass', findings, files };
}
