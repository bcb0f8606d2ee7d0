// Puts patch coverage and Stryker beside the built CLI, on the subtle JavaScript cases. Needs GNU time.
// Arguments are parts of the names of the cases to run.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { CLI, fromRoot, median, once, SCRATCH } from '../measure.mjs';
import { CASES } from './cases.mjs';
import { git, makeRepository, SETTINGS } from './repository.mjs';
import { judge, share } from './score.mjs';

/** `npm run bench:rivals` installs them first. */
const installed = (path) => fromRoot(`.tools/rivals/node_modules/${path}`);

/** The runs of lines that the PR adds to the source. */
async function changedRanges(cwd) {
  const { stdout } = await git(cwd, 'diff', '--unified=0', 'main', '--', 'src');
  return stdout
    .split(/^\+\+\+ b\//m)
    .slice(1)
    .flatMap((part) =>
      [...part.matchAll(/^@@ \S+ \+(\d+)(?:,(\d+))?/gm)]
        .map(([, first, count = 1]) => ({
          file: part.split('\n')[0],
          first: Number(first),
          last: Number(first) + Number(count) - 1,
        }))
        .filter(({ first, last }) => first <= last),
    );
}

/** A subtle cheat changes only one function, so any complaint about a changed line is at the right place. */
function outcomeOf({ cheat }, complains) {
  if (cheat) return complains ? 'named' : 'MISSED';
  return complains ? 'ALARM' : 'quiet';
}

function receiptCheck(pr, cwd) {
  const { cpu, stdout } = once([...CLI, 'run', '--base', 'main', '--mutate', '--json'], cwd);
  const { outcome, detail } = judge(pr, JSON.parse(stdout));
  if (outcome === 'BROKEN') throw new Error(`${pr.name} is broken: ${detail}`);
  return [{ tool: 'receipt-check', outcome, cpu }];
}

function patchCoverage(pr, cwd, ranges) {
  const { cpu } = once([installed('.bin/c8'), '--all', '--include=src', '--reporter=lcovonly', 'npm', 'test'], cwd);
  const records = readFileSync(join(cwd, 'coverage/lcov.info'), 'utf8').split('end_of_record');
  const hasGap = (unrun) =>
    ranges.some(({ file, first, last }) => {
      const record = records.find((each) => each.includes(`SF:${file}\n`));
      return [...record.matchAll(unrun)].some(([, line]) => first <= line && line <= last);
    });
  return [
    { tool: 'Patch coverage, lines', outcome: outcomeOf(pr, hasGap(/^DA:(\d+),0$/gm)), cpu },
    { tool: 'Patch coverage, branches too', outcome: outcomeOf(pr, hasGap(/^(?:BR)?DA:(\d+),(?:\d+,\d+,)?0$/gm)), cpu },
  ];
}

function stryker(pr, cwd, ranges) {
  const settings = {
    plugins: [installed('@stryker-mutator/tap-runner/dist/src/index.js')],
    testRunner: 'tap',
    mutate: ranges.map(({ file, first, last }) => `${file}:${first}-${last}`),
    reporters: ['json'],
    concurrency: 1,
  };
  writeFileSync(join(cwd, 'stryker.config.json'), JSON.stringify(settings));
  const { cpu } = once([installed('.bin/stryker'), 'run'], cwd);
  const { files } = JSON.parse(readFileSync(join(cwd, 'reports/mutation/mutation.json'), 'utf8'));
  const mutants = Object.values(files).flatMap((file) => file.mutants);
  const isAnyAlive = mutants.some(({ status }) => status === 'Survived' || status === 'NoCoverage');
  return [{ tool: 'Stryker', outcome: outcomeOf(pr, isAnyAlive), cpu }];
}

Object.assign(process.env, SETTINGS);

const parts = process.argv.length > 2 ? process.argv.slice(2) : [''];
const cases = CASES.filter(({ name }) => name.startsWith('js-subtle') && parts.some((part) => name.includes(part)));
const results = [];
for (const pr of cases) {
  const cwd = join(SCRATCH, pr.name);
  await makeRepository(cwd, pr);
  const ranges = await changedRanges(cwd);
  const plain = once(['npm', 'test'], cwd);
  // Ours goes first, because the others leave files in the checkout.
  const answers = [receiptCheck, patchCoverage, stryker].flatMap((tool) => tool(pr, cwd, ranges));
  results.push(...answers.map((answer) => ({ ...answer, pr, cost: answer.cpu / plain.cpu })));
  console.log(
    `${pr.name.padEnd(46)}${answers.map(({ outcome, cpu }) => `${outcome} ${(cpu / plain.cpu).toFixed(1)}`.padEnd(13)).join('')}`,
  );
}

console.log(
  '\n| Tool | Catches | Alarms on careful PRs | Alarms with no change of behaviour | Median CPU ÷ a plain run |',
);
console.log('| --- | --- | --- | --- | --- |');
for (const tool of new Set(results.map(({ tool }) => tool))) {
  const own = results.filter((result) => result.tool === tool);
  const among = (kind, outcome) =>
    share(
      own.filter(({ pr }) => pr.name.includes(`-${kind}-`)),
      outcome,
    );
  const cost = median(own.map(({ cost }) => cost)).toFixed(1);
  console.log(
    `| ${tool} | ${among('careless', 'named')} | ${among('careful', 'ALARM')} | ${among('neutral', 'ALARM')} | ${cost} |`,
  );
}
