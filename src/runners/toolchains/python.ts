import { posix } from 'node:path';
import { toxNeeds } from '../commands/tox.ts';
import type { Project } from '../project.ts';
import type { Toolchain } from '../runner.ts';
import { MANAGERS, managerOf } from './python-managers.ts';

/** The folder of the project's virtual environment, from the repository root. */
function environmentOf(project: Project): string | undefined {
  const found = (folder: Project): string[] =>
    ['.venv', 'venv', 'env'].flatMap((name) =>
      folder.read(`${name}/pyvenv.cfg`) ? posix.join(folder.directory, name) : [],
    );
  return project.upwards().flatMap(found)[0];
}

export const PYTHON_TESTS = ['**/{test*,*_test}.py'];
const REQUIREMENTS = '{requirements,requirements{-,_,/}{dev,local,test,tests},{dev,test}[-_]requirements}.txt';
const SETTINGS = ['{pyproject.toml,setup.cfg,setup.py,tox.ini,Pipfile}', REQUIREMENTS];

/** The first of `ways` that starts here, unless a package manager starts it. */
export async function startOf(project: Project, first: string, ...ways: string[]): Promise<string> {
  const manager = managerOf(project);
  if (manager) return `${manager.name} run ${first}`;
  return (!environmentOf(project) && (await project.firstThatStarts(first, ...ways))) || first;
}

/** unittest would pass over a plain function or a plain class in silence. */
const ONLY_FOR_PYTEST = /^(?:import|from) pytest|^(?:async )?def test|^class Test(?!\w{0,100}(?:Mixin|Base))\w*:/m;

export const declaresPytest = (project: Project): boolean =>
  project.has('pytest.{ini,toml}', '**/conftest.py') ||
  project.upwards().some((folder) => folder.mentions(/pytest/, ...SETTINGS)) ||
  project.mentions(ONLY_FOR_PYTEST, ...PYTHON_TESTS);

/** pytest can run a Django project's tests only if it is told of the settings. */
export const givesPytestDjango = (project: Project): boolean =>
  project.mentions(ONLY_FOR_PYTEST, ...PYTHON_TESTS) ||
  project
    .upwards()
    .some((folder) => folder.mentions(/DJANGO_SETTINGS_MODULE|--ds\b/, ...SETTINGS, 'pytest.ini', 'conftest.py'));

const extrasOf = (pyproject: Record<string, unknown>): string[] =>
  groupForTests(Object(pyproject.project)['optional-dependencies']);

/** By itself, uv installs only the root package and its `dev` group. */
function moreForUv(pyproject: Record<string, unknown>): string[] {
  const groups = groupForTests(pyproject['dependency-groups']).filter((name) => name !== 'dev');
  return [
    ...(Object(pyproject.tool).uv?.workspace ? ['--all-packages'] : []),
    ...extrasOf(pyproject).map((name) => `--extra ${name}`),
    ...groups.map((name) => `--group ${name}`),
  ];
}

const groupForTests = (groups: unknown): string[] =>
  ['test', 'tests', 'testing', 'dev'].filter((name) => name in Object(groups)).slice(0, 1);

export const python: Toolchain = {
  lockfiles: Object.fromEntries(MANAGERS.map(({ lock, install }) => [lock, install])),
  installedFrom: [
    '{pyproject.toml,setup.cfg,setup.py,Pipfile,*requirements*.txt,requirements/*.txt}',
    ...MANAGERS.map(({ lock }) => lock),
  ],
  variables(project, { directory, script }) {
    const environment = !/\b(?:uv|poetry|pipenv|pdm|pixi|hatch) run /.test(script) && environmentOf(project);
    // With the code under src/, Python would import an installed copy, which may be of any commit.
    const hasPlainSource = project.has('src/*/__init__.py') && !project.has('**/*.{c,cpp,pyx,rs}');
    return [
      ...(environment ? [`PATH="$PWD/${posix.relative(directory, environment)}/bin:$PATH"`] : []),
      ...(hasPlainSource && !managerOf(project) && !script.includes('PYTHONPATH=') ? ['PYTHONPATH=src'] : []),
    ];
  },
  tests: { files: PYTHON_TESTS, declaration: /^[ \t]*(?:async )?def (test\w*)/gm },
  packages: { manifests: ['{pyproject.toml,setup.py,manage.py,Pipfile,requirements.txt}'], requirements: SETTINGS },
  install(project, runner, isCommitted) {
    const manager = managerOf(project);
    const pyproject = project.toml('pyproject.toml');
    const isPackage = project.has('setup.py') || 'project' in pyproject || 'build-system' in pyproject;
    const tox = toxNeeds(project);
    const extras = [...new Set([...tox.extras, ...extrasOf(pyproject)])];
    const packages = new Set([
      ...(runner.packages ?? []),
      ...tox.packages,
      ...project.find(REQUIREMENTS).map((path) => `-r ${path}`),
      ...groupForTests(pyproject['dependency-groups']).map((group) => `--group ${group}`),
      ...(isPackage && tox.installsProject ? [extras.length > 0 ? `-e '.[${extras.join(',')}]'` : '-e .'] : []),
    ]);
    const pip = packages.size > 0 ? [{ run: `python -m pip install ${[...packages].join(' ')}` }] : [];
    const version = project.has('.python-version')
      ? { 'python-version-file': posix.join(project.directory, '.python-version') }
      : { 'python-version': '3.x' };
    const install = manager && (isCommitted(manager.lock) ? manager.install : manager.unlocked);
    const setup = manager && [install, ...(manager.name === 'uv' ? moreForUv(pyproject) : [])].join(' ');
    const environment = environmentOf(project) ?? (manager && '.venv');
    return {
      steps: [
        { uses: 'actions/setup-python@v6', with: version },
        ...(manager ? [{ run: `pipx install ${manager.name} && ${setup}` }] : pip),
      ],
      setup,
      leaves: [
        '__pycache__/',
        ...(isPackage ? ['*.egg-info/'] : []),
        ...(environment ? [`${posix.basename(environment)}/`] : []),
      ],
    };
  },
};
