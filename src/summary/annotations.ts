import type { Finding, Severity } from '../findings/finding.ts';
import type { Failure } from '../reports/highlights.ts';
import { oneLine, safeLines } from '../text/terminal.ts';
import { clip } from '../text/wording.ts';
import { findingDetails } from './terminal.ts';

export interface Annotation {
  level: Severity;
  title?: string;
  message: string;
  file?: string | undefined;
  line?: number | undefined;
}

/** GitHub shows ten of each level for a step, and cuts their text at 4,096 characters. */
const MOST_PER_LEVEL = 10;
const MAX_LENGTH = 4000;

/** The findings first. Then their places and the failing tests, each at its file and line, while there is room. */
export function annotationsFor(findings: readonly Finding[], failures: readonly Failure[]): Annotation[] {
  const locatedFirst = failures.toSorted((a, b) => Number(!a.file) - Number(!b.file));
  const all: Annotation[] = [
    ...findings.map((finding) => ({
      level: finding.severity,
      title: finding.code,
      message: [oneLine(`${finding.code}: ${finding.message}`), ...findingDetails(finding)].join('\n'),
    })),
    ...findings.flatMap(inTheDiff),
    ...locatedFirst.map(({ id, message, file, line }) => ({
      level: 'error' as const,
      title: clip(oneLine(id), 200),
      message: safeLines(message || 'This test failed.'),
      file,
      line,
    })),
  ];
  return (['error', 'warning'] as const)
    .flatMap((level) => all.filter((annotation) => annotation.level === level).slice(0, MOST_PER_LEVEL))
    .map((annotation) => ({ ...annotation, message: clip(annotation.message, MAX_LENGTH) }));
}

function inTheDiff({ code, severity, tests = [], items = [], notes = {}, places }: Finding): Annotation[] {
  return [...tests, ...items].slice(0, MOST_PER_LEVEL).flatMap((item) => {
    const place = places?.[item];
    if (!place) return [];
    const lines = place.lines ?? [{ line: place.line, note: notes[item] }];
    return lines.map(({ line, note }) => ({
      level: severity,
      title: code,
      message: oneLine(note ? `${place.name}: ${note}` : place.name),
      file: place.file,
      line,
    }));
  });
}
