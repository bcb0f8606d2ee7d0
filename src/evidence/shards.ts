import type { FileDigest } from '../os/digest.ts';
import type { Policy } from '../policy/policy.ts';
import { type Highlights, mergeHighlights } from '../reports/highlights.ts';
import { mergeResults, type Results, resultsDigest } from '../results/results.ts';
import { pathMatcher } from '../text/glob.ts';
import type { Evidence } from './evidence.ts';
import { resultsPath } from './paths.ts';
import type { ArtifactReading, ProbeReading } from './readings.ts';
import { EXTRA_RUNS, type Receipt } from './receipt.ts';

/** One run, or the shards of one seen together. */
export interface Run {
  receipts: Receipt[];
  results: Results;
  resultsSha256: string;
  /** The results before `mask` and `volatile`. */
  unmasked: Results;
  /** The extra runs that gave results in every shard. */
  extra: Evidence['extra'];
  /** The digests that the policy's `files` requires in a claim. */
  required: Omit<FileDigest, 'bytes'>[];
  /** The `files` globs that match nothing. */
  unmatched: string[];
  artifacts: ArtifactReading[];
  probes: ProbeReading[];
  highlights: Highlights;
  baseTests: NonNullable<Evidence['baseTests']>;
}

export function mergeShards(evidence: readonly Evidence[], policy: Policy): Run {
  const receipts = evidence.map(({ receipt }) => receipt);
  const merged = (shards: Results[]): Results => mergeResults(shards, policy.retries);
  const results = merged(evidence.map((each) => each.results));
  const hasUnmasked = evidence.some((each) => each.unmasked);
  const own = resultsPath(policy.name);
  const isWhole = evidence.length === 1 && evidence[0]?.damage.length === 0;
  const recorded = isWhole ? receipts[0]?.files.find(({ path }) => path === own)?.sha256 : undefined;

  const extra: Evidence['extra'] = {};
  for (const kind of EXTRA_RUNS) {
    const shards = evidence.flatMap((each) => each.extra[kind] ?? []);
    // Only a shard with an old test that fails runs the edited tests.
    if (shards.length >= (kind === 'edited-tests' ? 1 : evidence.length)) extra[kind] = merged(shards);
  }

  const isRequired = pathMatcher(policy.files);
  const reports = new Set(receipts.flatMap((receipt) => receipt.reports.paths));
  const files = receipts.flatMap((receipt) => receipt.files).filter(({ path }) => path !== own && !reports.has(path));
  const required = new Map(
    files.filter(({ path }) => isRequired(path)).map(({ path, sha256 }) => [path, { path, sha256 }]),
  );
  return {
    receipts,
    results,
    unmasked: hasUnmasked ? merged(evidence.map((each) => each.unmasked ?? each.results)) : results,
    resultsSha256: recorded ?? resultsDigest(results),
    extra,
    required: [...required.values()],
    unmatched: policy.files.filter((glob) => !glob.startsWith('!') && ![...required.keys()].some(pathMatcher([glob]))),
    artifacts: mergeArtifacts(receipts.flatMap((receipt) => receipt.artifacts)),
    probes: receipts.flatMap((receipt) => receipt.probes),
    highlights: mergeHighlights(evidence.map((each) => each.highlights)),
    baseTests: {
      failures: evidence.flatMap((each) => each.baseTests?.failures ?? []),
      flaky: evidence.flatMap((each) => each.baseTests?.flaky ?? []),
    },
  };
}

/** Each distinct file once. Where one shard wrote a file, what the others found left there does not count. */
function mergeArtifacts(readings: ArtifactReading[]): ArtifactReading[] {
  const key = ({ entry, path }: ArtifactReading): string => `${entry}/${path}`;
  const written = new Set(readings.filter(({ write }) => write !== 'none').map(key));
  const counted = readings.filter((reading) => reading.write !== 'none' || !written.has(key(reading)));
  return [...new Map(counted.map((reading) => [JSON.stringify(reading), reading])).values()];
}
