// The switch itself, on random commits and local state, with a save or a kill at a random step.
import { execFileSync } from 'node:child_process';
import { chmodSync, cpSync, rmSync, symlinkSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { scratch, WINDOWS } from '../support/process.js';
import { COPY, GREEN, junit, POLICY, Project } from '../support/project.js';
import { filesIn, stateOf } from '../support/switching.js';

const settings = {
  seed: Number(process.env.FUZZ_SEED ?? 20261225),
  numRuns: Math.ceil(Number(process.env.FUZZ_RUNS ?? 150) / 20),
};

/** Few names, so that renames and clashes between files and folders are common. */
const NAMES = ['a', 'b', 'b/c', 'b/d/e', 'test/t', 'out/x', '-é *'];
const commit = fc.record({
  files: fc.dictionary(fc.constantFrom(...NAMES), fc.constantFrom('one\n', 'two\n', 'crlf\r\n', 'link'), {
    maxKeys: 4,
  }),
  ignored: fc.subarray(['a', 'b', 'c', 'out']),
});
const ANYWHERE = [...NAMES, 'new', 'lib/a', 'lib/b/c'];
const GIT_ACTIONS = {
  stage: ['add', '--force'],
  intend: ['add', '--force', '--intent-to-add'],
  untrack: ['rm', '--cached', '--force'],
  assume: ['update-index', '--assume-unchanged'],
  skip: ['update-index', '--skip-worktree'],
};
/** fast-check favours the ends of a range, and every step is to be as likely as the next. */
const evenly = (min, max) => fc.noBias(fc.integer({ min, max }));
const scenario = fc.record({
  commits: fc.tuple(commit, commit),
  submodule: fc.option(fc.tuple(fc.option(commit), commit), { freq: 2 }),
  hasSetup: fc.boolean(),
  isText: fc.boolean(),
  local: fc.array(
    fc.tuple(fc.constantFrom(...ANYWHERE), fc.constantFrom('save', 'delete', ...Object.keys(GIT_ACTIONS))),
    {
      maxLength: 4,
    },
  ),
  percent: evenly(0, 99),
  saved: fc.option(fc.constantFrom(...ANYWHERE)),
  kill: fc.constantFrom('', 'before', 'after', 'at a rename'),
  secondKill: fc.option(evenly(1, 8), { freq: 2 }),
});

/** A write that clashes with a file or a folder is simply not made. */
function attempt(action) {
  try {
    action();
  } catch {
    // Whether it was made is read from the disk.
  }
}

function commitAs(project, { files, ignored }) {
  for (const name of ['a', 'b', 'test', 'out', '-é *']) rmSync(project.path(name), { recursive: true, force: true });
  const entries = Object.entries(files).sort(([, a], [, b]) => (a === 'link') - (b === 'link'));
  for (const [path, text] of entries)
    attempt(() => (text === 'link' ? symlinkSync('nowhere', project.path(path)) : project.write({ [path]: text })));
  project.write({ '.gitignore': ['junit.xml', ...ignored].join('\n') }).git('add', '--all', '--force');
  project.git('commit', '--allow-empty', '-m', 'Change something');
}

function build({ commits, submodule, hasSetup, isText, local }) {
  const policy = `command: ${COPY}\nignore: ["**"]\n${hasSetup ? 'setup: git --version' : ''}`;
  const project = Project.create({ [POLICY]: policy, 'outcomes.xml': junit(GREEN) });
  const lib = new Project(project.path('lib'));
  for (const index of [0, 1]) {
    if (submodule?.[index]) {
      if (!project.has('lib')) project.git('submodule', 'add', Project.create({ readme: '' }).dir, 'lib');
      commitAs(lib, submodule[index]);
    }
    commitAs(project, commits[index]);
    if (index === 0) project.git('checkout', '-b', 'work');
  }
  if (isText) project.write({ '.git/info/attributes': '* text\n' });
  for (const [index, [path, action]] of local.entries()) {
    attempt(() => project.write({ [path]: action === 'delete' ? null : `the user's ${index}\n` }));
    if (GIT_ACTIONS[action]) attempt(() => project.git('--literal-pathspecs', ...GIT_ACTIONS[action], '--', path));
  }
  return project;
}

/** A git that counts its calls. At one of them the user saves a file, and the run may be killed. */
function meddling(project, step, { saved, kill }) {
  const git = execFileSync('sh', ['-c', 'command -v git'], { encoding: 'utf8' }).trim();
  const [calls, target] = [project.path('../calls'), project.path(saved ?? '..')];
  const killIf = (when) => (kill === when ? 'kill -9 $PPID' : ':');
  const script = `#!/bin/sh
    echo $$ >> '${calls}'
    [ "$(sed -n ${step}p '${calls}')" = $$ ] || exec ${git} "$@"
    (mkdir -p "$(dirname '${target}')" && [ ! -L '${target}' ] && echo meanwhile >> '${target}' && touch '${calls}.saved') 2> /dev/null
    ${killIf('before')}; ${kill === 'before' ? 'exit' : ':'}
    ${git} "$@"; code=$?
    ${killIf('after')}; exit $code`;
  chmodSync(project.write({ '../bin/git': script }).path('../bin/git'), 0o755);
  return { PATH: project.path('../bin') + delimiter + process.env.PATH };
}

/** Node's flags for a run that counts its renames, by which the journal and every file move, and dies before one. */
function countingRenames(project, fatal) {
  const script = `const fs = require('fs'), { renameSync } = fs;
    let count = 0;
    fs.renameSync = (...paths) => {
      fs.writeFileSync(__dirname + '/renames', String(++count));
      if (count === ${fatal}) process.kill(process.pid, 'SIGKILL');
      renameSync(...paths);
    };
    require('module').syncBuiltinESMExports();`;
  return ['-r', project.write({ '../renames.cjs': script }).path('../renames.cjs')];
}

/** Counts the steps of an undisturbed run on a copy, so that each disturbance lands. */
async function rehearse({ dir }) {
  const copy = new Project(join(scratch(), 'project'));
  cpSync(dir, copy.dir, { recursive: true, verbatimSymlinks: true });
  const before = stateOf(copy);
  await copy.spawn(['run', '--base', 'main'], { env: meddling(copy, 9999, {}), node: countingRenames(copy, false) });
  expect(stateOf(copy)).toEqual(before);
  return { calls: copy.read('../calls').trim().split('\n').length, renames: Number(copy.read('../renames')) };
}

async function survives(plan) {
  const project = build(plan);
  const before = stateOf(project);
  const { calls, renames } = await rehearse(project);
  const pick = (count) => 1 + Math.floor((count * plan.percent) / 100);
  const runs = [
    await project.spawn(['run', '--base', 'main'], {
      env: meddling(project, pick(calls), plan),
      node: countingRenames(project, plan.kill === 'at a rename' && pick(renames)),
    }),
  ];
  if (runs[0].code === null && plan.secondKill)
    runs.push(await project.spawn(['verify'], { node: countingRenames(project, plan.secondKill) }));
  if (runs[0].code === null) runs.push(await project.cli(['verify']));
  const said = runs.map(({ stderr }) => stderr).join('');
  expect(said).not.toMatch(/Could not switch back|a bug in/);

  const after = stateOf(project);
  if (project.has('../calls.saved')) expectNothingLost(before, after, said, project, plan);
  else expect(after).toEqual(before);
}

function expectNothingLost(before, after, said, project, plan) {
  const texts = Object.values({ ...after.files, ...filesIn(project.path('.git/receipt-check/rescued')) }).join('');
  for (const text of [...Object.values(before.files).filter((each) => each.startsWith('the user')), 'meanwhile'])
    expect(texts).toContain(text);
  if (!after.files[plan.saved]?.includes('meanwhile')) expect(said).toContain('rescued');
  const others = ({ files }) => Object.entries(files).filter(([path]) => path !== plan.saved);
  expect([project.git('branch', '--show-current'), others(after)]).toEqual(['work', others(before)]);
}

test.skipIf(WINDOWS)(
  'every byte that the user had or wrote can be found, and the checkout is as it was',
  () => fc.assert(fc.asyncProperty(scenario, survives), { ...settings, endOnFailure: true }),
  settings.numRuns * 30_000,
);
