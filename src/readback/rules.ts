import { type ArtifactReading, type Content, describeContent, type ProbeReading } from '../evidence/readings.ts';
import type { Run } from '../evidence/shards.ts';
import type { Observation } from '../findings/finding.ts';
import type { Policy } from '../policy/policy.ts';
import type { Artifact, Probe } from '../policy/readback.ts';
import { plural } from '../text/wording.ts';

const REGENERATE = 'Run the command that makes it, look at what it wrote, and fix that command.';

/** Holds what was read back against the policy. */
export function observeReadback({ unmatched, artifacts, probes }: Run, policy: Policy): Observation[] {
  return [
    ...filesUnmatched(unmatched),
    ...observeArtifacts(policy.artifacts, artifacts),
    ...observeProbes(policy.probes, probes),
  ];
}

export function observeArtifacts(artifacts: readonly Artifact[], readings: readonly ArtifactReading[]): Observation[] {
  return artifacts.flatMap((artifact, entry): Observation[] => {
    const matches = readings.filter((reading) => reading.entry === entry);
    if (matches.length === 0) {
      const fix = 'Check the path, and that the command writes the file there.';
      return [{ code: 'artifact-missing', message: `No file matches ${artifact.path}.`, fix }];
    }
    return [
      ...matches.flatMap((reading) => observeFile(artifact, reading)),
      ...(artifact.distinct ? sameBytes(matches) : []),
    ];
  });
}

/** Only the first cause is reported: a file that was not written is not also wrong. */
function observeFile(artifact: Artifact, reading: ArtifactReading): Observation[] {
  const { path, write, problem } = reading;
  const facts = { seen: describeContent(reading) };
  const found = (code: Observation['code'], message: string, more?: Partial<Observation>): Observation[] => [
    { code, message: `${path} ${message}.`, facts, fix: REGENERATE, ...more },
  ];
  if (write === 'touched') return found('artifact-unchanged', 'was only touched: this run wrote nothing into it');
  if (artifact.changed && write !== 'new') return found('artifact-unchanged', 'has the same bytes as before the run');
  if (artifact.produced && write === 'none')
    return found('artifact-missing', 'is left from before: this run did not write it');
  if (problem) return found('artifact-unreadable', problem);
  const items = [...unmetShape(artifact, reading), ...unmetText(artifact, reading)];
  if (reading.checkFailure) items.push(`its check ${reading.checkFailure}`);
  const fix = 'Fix the command that makes it, or the expectation.';
  return items.length > 0 ? found('artifact-wrong', 'is not as expected', { items, fix }) : [];
}

export function sameBytes(readings: readonly ArtifactReading[]): Observation[] {
  const firstWith = new Map<string, string>();
  return readings.flatMap(({ path, sha256, problem }): Observation[] => {
    const twin = firstWith.get(sha256);
    if (twin && twin !== path && !problem)
      return [{ code: 'artifact-unchanged', message: `${path} has the same bytes as ${twin}.`, fix: REGENERATE }];
    firstWith.set(sha256, path);
    return [];
  });
}

function unmetShape(artifact: Artifact, { width, height, frames, distinctFrames, format }: Content): string[] {
  /** Nothing if the policy does not ask for `key`, or else what `fault` finds in what was seen. */
  const unmet = <T>(key: keyof Artifact, seen: T | undefined, fault: (seen: T) => string | false): string | false => {
    if (!artifact[key]) return false;
    return seen === undefined ? `"${key}" cannot be checked for this ${format} file` : fault(seen);
  };
  const exactly = (key: 'width' | 'height' | 'orientation', label: string, seen: unknown): string | false =>
    unmet(key, seen, (is) => is !== artifact[key] && `expected ${label}${artifact[key]}, and it is ${is}`);
  const least = artifact['min-frames'] ?? 0;
  const tooFew = (has: number) => has < least && `expected at least ${plural(least, 'frame')}, and it has ${has}`;
  return [
    exactly('width', 'a width of ', width),
    exactly('height', 'a height of ', height),
    exactly('orientation', '', width && height ? orientationOf(width, height) : undefined),
    unmet('min-frames', frames, tooFew),
    unmet('moving', distinctFrames, (has) => has === 1 && 'expected it to move, and it shows one picture throughout'),
  ].filter((fault) => fault !== false);
}

function orientationOf(width: number, height: number): Artifact['orientation'] {
  if (width === height) return 'square';
  return width > height ? 'landscape' : 'portrait';
}

/** The phrases whose presence a reading must record. */
export function phrasesOf({ contains = [], absent = [] }: Artifact | Probe): string[] {
  return [...contains, ...absent];
}

function unmetText({ contains = [], absent = [] }: Artifact | Probe, { mentions, format }: Content): string[] {
  if (contains.length + absent.length === 0) return [];
  if (!mentions) return [`"contains" and "absent" cannot be checked for this ${format} file`];
  return [
    ...contains.filter((phrase) => !mentions.includes(phrase)).map((phrase) => `it does not say "${phrase}"`),
    ...absent.filter((phrase) => mentions.includes(phrase)).map((phrase) => `it says "${phrase}"`),
  ];
}

/** The ways in which an answer falls short. */
export function unmetByAnswer(probe: Probe, { failure, status, content, sameAsSha256 }: ProbeReading): string[] {
  if (failure || !content) return [failure ?? 'there was no answer'];
  if (status !== undefined && (probe.status ? status !== probe.status : status < 200 || status > 299)) {
    return [`expected status ${probe.status ?? '2xx'}, and it was ${status}`];
  }
  const unmet = unmetText(probe, content);
  if (probe['same-as'] && sameAsSha256 !== content.sha256) {
    unmet.push(
      sameAsSha256 ? `its bytes are not those of ${probe['same-as']}` : `${probe['same-as']} does not exist here`,
    );
  }
  return unmet;
}

function observeProbes(probes: readonly Probe[], readings: readonly ProbeReading[]): Observation[] {
  return probes.flatMap((probe, entry): Observation[] => {
    const answers = readings.filter((reading) => reading.entry === entry);
    const bad = answers.find((answer) => unmetByAnswer(probe, answer).length > 0);
    if (answers.length > 0 && !bad) return [];
    return [
      {
        code: 'probe-failed',
        message: `The probe of ${probe.url ?? probe.command} did not get the expected answer.`,
        ...(bad?.content && { facts: { seen: describeContent(bad.content) } }),
        items: bad ? unmetByAnswer(probe, bad) : ['it was not asked'],
        fix: 'Look at what it serves. If it only needs time, give the probe `within`.',
      },
    ];
  });
}

/** A `files` glob that matches nothing is most likely a slip, and would otherwise require nothing in silence. */
function filesUnmatched(globs: readonly string[]): Observation[] {
  return globs.map((glob) => ({
    code: 'artifact-missing',
    defaultSeverity: 'warning',
    message: `No file matches ${glob}, from the policy's "files".`,
    fix: 'Correct the glob, or make the command build the file.',
  }));
}
