import type { ArtifactReading } from '../evidence/readings.ts';
import { type Finding, hasError } from '../findings/finding.ts';
import { grade } from '../findings/grade.ts';
import { failureOf, runCommand } from '../os/command.ts';
import type { Io } from '../os/io.ts';
import type { Artifact } from '../policy/readback.ts';
import { type Command, formatCommand } from '../text/command-line.ts';
import { readArtifacts, watchArtifacts } from './artifacts.ts';
import type { Frame } from './content/images.ts';
import { observeArtifacts, sameBytes } from './rules.ts';

export interface ReadbackReport {
  outcome: 'pass' | 'fail';
  findings: Finding[];
  files: ArtifactReading[];
}

/** `receipt-check readback`: runs a producing command, if there is one, and reads its files. It needs no repository. */
export async function readBackFiles(
  { cwd, env, log, secrets, signal }: Io,
  request: {
    files: string[];
    expected: Omit<Artifact, 'path'>;
    command: Command | undefined;
    timeout: number;
  },
  onFrame?: (frame: Frame) => void,
): Promise<ReadbackReport> {
  const { command, expected, timeout } = request;
  const artifacts = [...new Set(request.files)].map((path) => ({ ...expected, path, produced: command !== undefined }));
  const options = { cwd, env, signal, timeoutMs: timeout, output: log.output, secrets };
  const watch = watchArtifacts(cwd, artifacts);
  if (command) {
    log.step(`Running ${formatCommand(command)}`);
    const failure = failureOf(await runCommand(command, options).finally(() => watch.stop()));
    const fix = 'Its output says why. Whatever files are there were not read, and must not be used.';
    const message = `The command ${failure}.`;
    if (failure) return { outcome: 'fail', findings: grade([{ code: 'command-failed', message, fix }], {}), files: [] };
  }
  const files = await readArtifacts({ root: cwd, artifacts, log, options }, watch, onFrame);
  // `--distinct` is about all the files named, not the matches of each name.
  const singly = artifacts.map((artifact) => ({ ...artifact, distinct: false }));
  const findings = grade([...observeArtifacts(singly, files), ...(expected.distinct ? sameBytes(files) : [])], {});
  return secrets.hideIn({ outcome: hasError(findings) ? 'fail' : 'pass', findings, files });
}
