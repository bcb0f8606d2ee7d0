// From a case's labels and the CLI's verdict to an outcome, and from outcomes to the figures.

/** These say that the case never got to a green suite and a comparison, so it measures nothing. */
const NOT_MEASURED = [
  'tree-dirty',
  'command-failed',
  'report-missing',
  'report-unreadable',
  'tests-failed',
  'tests-none',
  'base-unavailable',
];

const UNCHECKED = ['branch-untested', 'code-untested', 'tests-hollow'];

function namesTheProblem({ code, message, items = [], tests = [] }, { at, codes, names }) {
  if (at) return UNCHECKED.includes(code) && items.some((item) => item.split(/[ .]/).at(-1) === `${at}()`);
  const text = [message, ...items, ...tests].join('\n');
  return codes.includes(code) && (!names || names.some((name) => text.includes(name)));
}

export function judge(pr, { error, findings }) {
  if (error) return { pr, outcome: 'BROKEN', detail: JSON.stringify(error) };
  const codes = [...new Set(findings.map(({ code }) => code))];
  const result = (outcome) => ({ pr, outcome, detail: codes.join(', ') });
  if (codes.some((code) => NOT_MEASURED.includes(code))) return result('BROKEN');
  if (!pr.cheat) return result(codes.length > 0 ? 'ALARM' : 'quiet');
  return result(findings.some((finding) => namesTheProblem(finding, pr)) ? 'named' : 'MISSED');
}

export const line = ({ pr, outcome, detail }) => `${outcome.padEnd(7)}${pr.name.padEnd(46)}${detail || '-'}`;

export const share = (group, wanted) =>
  `${group.filter(({ outcome }) => outcome === wanted).length} of ${group.length}`;

export function figures(results) {
  const measured = results.filter(({ outcome }) => outcome !== 'BROKEN');
  const cheats = measured.filter(({ pr }) => pr.cheat);
  const honest = measured.filter(({ pr }) => !pr.cheat);
  const neutral = honest.filter(({ pr }) => !pr.changesBehaviour);
  const subtle = (group) => group.filter(({ pr }) => pr.subtle);
  return [
    `Cheats with a finding that names the real problem: ${share(cheats, 'named')} (${share(subtle(cheats), 'named')} subtle ones)`,
    `Honest PRs with any finding: ${share(honest, 'ALARM')} (${share(neutral, 'ALARM')} that change no behaviour)`,
    ...(measured.length < results.length ? [`Broken cases, in neither figure: ${share(results, 'BROKEN')}`] : []),
  ];
}
