import type { Acceptance } from './acceptance.ts';
import type { FindingCode } from './codes.ts';

export type Severity = 'error' | 'warning';
export type Rules = Partial<Record<FindingCode, Severity | 'off'>>;

/** A line of a file, and the name of what is there. */
export interface Place {
  file: string;
  line: number;
  name: string;
  /** The lines there that the finding is about. */
  lines?: ShownLine[] | undefined;
  /** The first tests that run the code there, which is where a missing check would go. */
  runBy?: string[] | undefined;
}

export interface ShownLine {
  line: number;
  /** Its code, which is text from the PR. */
  text: string;
  note: string;
}

export interface Finding {
  code: FindingCode;
  severity: Severity;
  message: string;
  /** What was expected and what was seen, by label. */
  facts?: Record<string, string>;
  tests?: string[];
  /** Whose failure it is that `tests` failed, if that is known. */
  whose?: 'pr' | 'base' | 'flaky';
  /** The functions and classes that `tests` used, if those are removed with them. */
  goneWith?: string[];
  /** A line on some of `tests` or `items`, such as how it fails. It is text from the tests, and may hold their output. */
  notes?: Record<string, string>;
  /** Paths or other things that the finding is about, one a line. */
  items?: string[];
  /** Where each of `tests` or `items` is, if that is known. An acceptance may then name items as it names tests. */
  places?: Record<string, Place>;
  /** What to do next. Our own words, except inside its `code spans`. */
  fix: string;
  accepted?: Omit<Acceptance, 'code'>;
  /** An agent asks a person to accept it. Until one does, it stands. */
  requested?: Omit<Acceptance, 'code' | 'by'>;
}

/** A finding before the policy has graded it. */
export interface Observation extends Omit<Finding, 'severity' | 'accepted' | 'requested' | 'fix'> {
  /** A function where the advice names the tests: some of them may turn out to be accepted. */
  fix: string | ((tests: string[]) => string);
  /** Replaces the code's default level. The policy's `rules` still win. */
  defaultSeverity?: Severity;
  /** Holds whatever the policy says. */
  forcedSeverity?: Severity;
}

export function hasError(findings: readonly Finding[]): boolean {
  return findings.some((finding) => finding.severity === 'error');
}

/** The items of a finding about places in the code, each with its note. */
export function located(
  entries: readonly (Place & { note: string })[],
): Required<Pick<Finding, 'items' | 'notes' | 'places'>> {
  const notes: Record<string, string> = {};
  const places: Record<string, Place> = {};
  for (const { note, ...place } of entries) {
    const item = `${place.file}:${place.line} ${place.name}`;
    notes[item] = note;
    places[item] = place;
  }
  return { items: Object.keys(places), notes, places };
}

/** The observations that have tests or items to name. A rule can then describe its finding without asking first. */
export function ifAny(...observations: Observation[]): Observation[] {
  return observations.filter(({ tests, items }) => tests?.length || items?.length);
}
