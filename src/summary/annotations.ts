import type { Finding, Severity } from '../findings/finding.ts';
import type { Failure } from '../reports/highlights.ts';
import { groupBy } from '../results/lists.ts';
import { oneLine, safeLines } from '../text/terminal.ts';
import { clip, number } from '../text/wording.ts';
import { gravestFirst, isNews } from './phrases.ts';
import { findingDetails } from './terminal.ts';

export interface Annotation {
  level: Severity | 'notice';
  title?: string;
  message: string;
  file?: string | undefined;
  line?: number | undefined;
}

/** GitHub shows ten of each level for a step, and cuts their text at 4,096 characters. */
const MOST_PER_LEVEL = 10;
const MAX_LENGTH = 4000;
const NOT_THE_PRS = { pr: '', base: 'It fails at the base too.\n', flaky: 'It passed on a second run.\n' };

/** One for each finding first, so that none is crowded out. Then their other lines, and the failing tests. */
export function annotationsFor(findings: readonly Finding[], failures: readonly Failure[]): Annotation[] {
  const ofFindings = gravestFirst(findings).map(annotate);
  const locatedFirst = failures.toSorted((a, b) => Number(!a.file) - Number(!b.file));
  return [
    ...ofFindings.flatMap((each) => each.slice(0, 1)),
    ...ofFindings.flatMap((each) => each.slice(1)),
    ...locatedFirst.map(({ id, message, file, line }): Annotation => {
      const whose = findings.find(({ whose, tests }) => whose && tests?.includes(id))?.whose;
      const excuse = NOT_THE_PRS[whose ?? 'pr'];
      const text = safeLines(excuse + (message || 'This test failed.'));
      return { level: excuse ? 'warning' : 'error', title: clip(oneLine(id), 200), message: text, file, line };
    }),
  ];
}

/** As many as GitHub shows. It would drop the rest in silence, so the last of a level counts them. */
export function withinLimits(annotations: readonly Annotation[]): Annotation[] {
  const byLevel = groupBy(annotations, ({ level }) => level);
  return annotations.flatMap((each) => {
    const alike = byLevel.get(each.level) ?? [];
    const shown = alike.slice(0, MOST_PER_LEVEL);
    const more = each === shown.at(-1) ? alike.length - shown.length : 0;
    const ending = more > 0 ? `\n… and ${number(more)} more, in the summary.` : '';
    return shown.includes(each) ? { ...each, message: clip(each.message, MAX_LENGTH) + ending } : [];
  });
}

/** A finding stands at its lines in the diff. It stands on the run's page too, if it names anything that has no line. */
function annotate(finding: Finding): Annotation[] {
  const { code, severity, message, tests = [], items = [], notes = {}, places = {}, accepted } = finding;
  const level = isNews(finding) || accepted ? 'notice' : severity;
  const title = isNews(finding) && !finding.goneWith ? `Changes behaviour (${code})` : code;
  const names = [...tests, ...items];
  const located = names.flatMap((name) =>
    Object.hasOwn(places, name) && places[name] ? { ...places[name], note: notes[name] } : [],
  );
  const inDiff = located.flatMap(({ file, name, lines, ...whole }) =>
    (lines ?? [whole]).map(({ line, note = message }): Annotation => {
      const text = `${name}: ${note}${accepted ? `. Accepted: ${accepted.reason}` : ''}`;
      return { level, title, message: oneLine(text), file, line };
    }),
  );
  if (inDiff.length > 0 && located.length === names.length) return inDiff;
  return [
    { level, title, message: [oneLine(`${code}: ${message}`), ...findingDetails(finding)].join('\n') },
    ...inDiff,
  ];
}
