import { toxNeeds } from './commands/tox.ts';
import { byConftest } from './known/pytest.ts';
import { byLoadTests } from './known/unittest.ts';
import type { Project } from './project.ts';
import { UNITTEST_REPORTER } from './reporters.ts';
import type { Ecosystem } from './runner.ts';

const MANAGERS = [
  { name: 'uv', lock: 'uv.lock', install: 'uv sync --locked' },
  { name: 'poetry', lock: 'poetry.lock', install: 'poetry install' },
  { name: 'pipenv', lock: 'Pipfile.lock', install: 'pipenv sync --dev' },
];
const managerOf = (project: Project) => MANAGERS.find(({ lock }) => project.has(lock));

const TEST_FILES = ['**/{test*,*_test}.py'];
const REQUIREMENTS = '{requirements,requirements[-_]{dev,test,tests},{dev,test}[-_]requirements}.txt';
const SETTINGS = ['{pyproject.toml,setup.cfg,setup.py,tox.ini,Pipfile}', REQUIREMENTS];
const PYTHON = String.raw`(?:python[\d.]*|coverage run)(?: -[WX] [^\s-]\S*| -[^m\s]\S*){0,20}`;

/** The first of `ways` that starts here, unless a package manager starts it. */
async function start(project: Project, first: string, ...ways: string[]): Promise<string> {
  const manager = managerOf(project);
  return manager ? `${manager.name} run ${first}` : ((await project.firstThatStarts(first, ...ways)) ?? first);
}

const declaresPytest = (project: Project): boolean =>
  project.has('pytest.{ini,toml}', '**/conftest.py') ||
  project.mentions(/pytest/, ...SETTINGS) ||
  project.mentions(/^(?:import|from) pytest|^(?:async )?def test/m, ...TEST_FILES);
const usesUnittest = (project: Project): boolean =>
  project.mentions(/^(?:import|from) unittest(?!\.mock| import mock)/m, ...TEST_FILES);

const THROUGH_REPORTER = {
  report: 'junit.xml',
  flags: '{reporter} {report}',
  flagsGoFirst: true,
  reporter: { path: '.github/junit_unittest.py', text: UNITTEST_REPORTER },
  stop: { flag: '--failfast' },
  selects: byLoadTests,
};

export const python: Ecosystem = {
  runners: [
    {
      ...THROUGH_REPORTER,
      name: 'django',
      starts: new RegExp(String.raw`${PYTHON}(?= (?:\S*manage\.py|-m django) test\b)`),
      isUsedBy: (project) => project.has('manage.py') && !declaresPytest(project),
      usual: async (project) => `${await start(project, 'python', 'python3')} manage.py test`,
    },
    {
      ...THROUGH_REPORTER,
      name: 'unittest',
      starts: new RegExp(String.raw`${PYTHON}(?= -m unittest\b)`),
      mayStart: new RegExp(String.raw`${PYTHON}(?= \S*test\w*\.py\b)`),
      isUsedBy: (project) => usesUnittest(project) && !declaresPytest(project),
      async usual(project) {
        // Discovery does not enter a folder that is no package.
        const folder = ['tests', 'test'].find(
          (name) => project.has(`${name}/test*.py`) && !project.has(`${name}/__init__.py`),
        );
        return `${await start(project, 'python', 'python3')} -m unittest discover${folder ? ` -s ${folder}` : ''}`;
      },
    },
    {
      name: 'pytest',
      starts: /py\.?test/,
      isUsedBy: (project) => declaresPytest(project) || project.has('**/{test_*,*_test}.py'),
      // `python -m` puts the project on the import path, and so does the last form.
      usual: (project) => start(project, 'python -m pytest', 'python3 -m pytest', 'PYTHONPATH=. pytest'),
      report: 'junit.xml',
      flags: '--junitxml={report} --continue-on-collection-errors',
      flagsVariable: 'PYTEST_ADDOPTS',
      drops: / --junit-?xml[= ]\S+/g,
      stop: {
        flag: '-x',
        variable: 'PYTEST_ADDOPTS',
        inheritedBy: {
          endings: ['py'],
          pattern:
            /subprocess|os\.(system|popen|spawn|exec)|pexpect|plumbum|(import|from) sh( |$)|pytester|testdir|pytest\.(console_)?main|from pytest import .{0,200}main/m,
        },
      },
      selects: byConftest,
    },
  ],
  // With the code under src/, Python would import an installed copy, which may be of any commit.
  variable: (project) =>
    !managerOf(project) &&
    project.has('src/*/__init__.py') &&
    !project.has('**/*.{c,cpp,pyx,rs}') && { name: 'PYTHONPATH', value: 'src' },
  tests: { files: TEST_FILES, declaration: /^[ \t]*(?:async )?def test/gm },
  toolchain(project, runner) {
    const manager = managerOf(project);
    const pyproject = project.read('pyproject.toml') ?? '';
    const isPackage = project.has('setup.py') || /^\[(?:project|build-system)\]/m.test(pyproject);
    const tox = toxNeeds(project);
    const forTests = (table: string): string[] => {
      const body = pyproject.split(`[${table}]`)[1]?.split(/^\[/m)[0] ?? '';
      return ['test', 'tests', 'testing', 'dev']
        .filter((name) => new RegExp(`^${name} *=`, 'm').test(body))
        .slice(0, 1);
    };
    const extras = [...new Set([...tox.extras, ...forTests('project.optional-dependencies')])];
    const packages = new Set([
      ...(runner.name === 'pytest' ? ['pytest'] : []),
      ...tox.packages,
      ...project.find(REQUIREMENTS).map((path) => `-r ${path}`),
      ...forTests('dependency-groups').map((group) => `--group ${group}`),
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
