import type { Verdict } from '../check/verdict.ts';
import { formatClaim } from '../claim/claim.ts';
import type { Finding } from '../findings/finding.ts';
import type { FileDigest } from '../os/digest.ts';
import { clip } from '../text/wording.ts';

const MOST_FINDINGS = 50;
const MOST_NAMES = 20;
const NAME_LENGTH = 300;
const TEXT_LENGTH = 600;
/** actions/attest takes a predicate of 16 MB at most, and there are two lists. */
const MOST_LIST_BYTES = 7_500_000;

/** What `--json` prints for `run`, `verify` and `publish`. */
export function verdictJson({ outcome, findings, tests, claim }: Verdict): object {
  return {
    verdict: outcome === 'fail' ? 'fail' : 'pass',
    findings,
    tests,
    claim: claim ? formatClaim(claim) : null,
  };
}

/** The findings with their lists cut short, for a step output or a ledger entry. `omitted` counts what was cut. */
export function cappedFindings(findings: readonly Finding[]): (Finding & { omitted?: number })[] {
  const first = findings.slice(0, MOST_FINDINGS);
  return first.map(({ places: _, message, facts, tests, notes, items, goneWith, accepted, ...finding }) => {
    const omitted = [tests, items].reduce((sum, names) => sum + Math.max(0, (names?.length ?? 0) - MOST_NAMES), 0);
    return {
      ...finding,
      message: clip(message, TEXT_LENGTH),
      facts: facts && cappedEntries(facts, TEXT_LENGTH),
      tests: tests && cappedNames(tests),
      notes: notes && cappedEntries(notes, NAME_LENGTH),
      items: items && cappedNames(items),
      goneWith: goneWith && cappedNames(goneWith),
      accepted: accepted && { ...accepted, reason: clip(accepted.reason, TEXT_LENGTH) },
      ...(omitted > 0 && { omitted }),
    };
  });
}

function cappedNames(names: readonly string[]): string[] {
  return names.slice(0, MOST_NAMES).map((name) => clip(name, NAME_LENGTH));
}

function cappedEntries(entries: Record<string, string>, length: number): Record<string, string> {
  const first = Object.entries(entries).slice(0, MOST_NAMES);
  return Object.fromEntries(first.map(([name, value]) => [clip(name, NAME_LENGTH), clip(value, length)]));
}

/** An in-toto test-result predicate, v0.1. Its lists are optional, and one too long to be signed is left out. */
export function testResultPredicate(
  { outcome, results }: Verdict,
  configuration: Pick<FileDigest, 'path' | 'sha256'>[],
  url: string | undefined,
): object {
  const ifItFits = (ids: string[]): string[] | undefined =>
    ids.reduce((sum, id) => sum + Buffer.byteLength(id) + 8, 0) <= MOST_LIST_BYTES ? ids : undefined;
  return {
    result: outcome === 'pass' ? 'PASSED' : 'FAILED',
    configuration: configuration.map(({ path, sha256 }) => ({ name: path, digest: { sha256 } })),
    url,
    passedTests: ifItFits(results.passed),
    failedTests: ifItFits(results.failed),
  };
}
