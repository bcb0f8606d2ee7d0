import { toxNeeds } from '../commands/tox.ts';
import type { Project } from '../project.ts';
import type { Toolchain } from '../runner.ts';

const MANAGERS = [
  { name: 'uv', lock: 'uv.lock', install: 'uv sync --locked' },
  { name: 'poetry', lock: 'poetry.lock', install: 'poetry install' },
  { name: 'pipenv', lock: 'Pipfile.lock', install: 'pipenv sync --dev' },
];
const managerOf = (project: Project) => MANAGERS.find(({ lock }) => project.has(lock));

export const PYTHON_TESTS = ['**/{test*,*_test}.py'];
const REQUIREMENTS = '{requirements,requirements[-_]{dev,test,tests},{dev,test}[-_]requirements}.txt';
const SETTINGS = ['{pyproject.toml,setup.cfg,setup.py,tox.ini,Pipfile}', REQUIREMENTS];

/** The first of `ways` that starts here, unless a package manager starts it. */
export async function startOf(project: Project, first: string, ...ways: string[]): Promise<string> {
  const manager = managerOf(project);
  return manager ? `${manager.name} run ${first}` : ((await project.firstThatStarts(first, ...ways)) ?? first);
}

/** unittest would pass over a plain function or a plain class in silence. */
const ONLY_FOR_PYTEST = /^(?:import|from) pytest|^(?:async )?def test|^class Test(?!\w{0,100}(?:Mixin|Base))\w*:/m;

export const declaresPytest = (project: Project): boolean =>
  project.has('pytest.{ini,toml}', '**/conftest.py') ||
  project.mentions(/pytest/, ...SETTINGS) ||
  project.mentions(ONLY_FOR_PYTEST, ...PYTHON_TESTS);

const groupForTests = (groups: unknown): string[] =>
  ['test', 'tests', 'testing', 'dev'].filter((name) => name in Object(groups)).slice(0, 1);

export const python: Toolchain = {
  lockfiles: Object.fromEntries(MANAGERS.map(({ lock, install }) => [lock, install])),
  // With the code under src/, Python would import an installed copy, which may be of any commit.
  variable: (project) =>
    !managerOf(project) &&
    project.has('src/*/__init__.py') &&
    !project.has('**/*.{c,cpp,pyx,rs}') && { name: 'PYTHONPATH', value: 'src' },
  tests: { files: PYTHON_TESTS, declaration: /^[ \t]*(?:async )?def test/gm },
  install(project, runner) {
    const manager = managerOf(project);
    const pyproject = project.toml('pyproject.toml');
    const isPackage = project.has('setup.py') || 'project' in pyproject || 'build-system' in pyproject;
    const tox = toxNeeds(project);
    const extras = [...new Set([...tox.extras, ...groupForTests(Object(pyproject.project)['optional-dependencies'])])];
    const packages = new Set([
      ...(runner.packages ?? []),
      ...tox.packages,
      ...project.find(REQUIREMENTS).map((path) => `-r ${path}`),
      ...groupForTests(pyproject['dependency-groups']).map((group) => `--group ${group}`),
      ...(isPackage ? [extras.length > 0 ? `-e '.[${extras.join(',')}]'` : '-e .'] : []),
    ]);
    const pip = packages.size > 0 ? [{ run: `python -m pip install ${[...packages].join(' ')}` }] : [];
    const version = project.has('.python-version')
      ? { 'python-version-file': '.python-version' }
      : { 'python-version': '3.x' };
    return {
      steps: [
        { uses: 'actions/setup-python@v6', with: version },
        ...(manager ? [{ run: `pipx install ${manager.name} && ${manager.install}` }] : pip),
      ],
      setup: manager?.install,
      leaves: ['__pycache__/', ...(isPackage ? ['*.egg-info/'] : []), ...(manager ? ['.venv/'] : [])],
    };
  },
};
