import { groupBy } from '../../results/lists.ts';
import type { Runner } from '../runner.ts';
import { folderOf, foldersOf, type Selection, type Suite, type TestRef } from '../suite.ts';
import { declaresPytest, python, startOf } from '../toolchains/python.ts';

export const pytest: Runner = {
  name: 'pytest',
  toolchain: python,
  starts: /py\.?test/,
  isUsedBy: (project) => declaresPytest(project) || project.has('**/{test_*,*_test}.py'),
  // `python -m` puts the project on the import path, and so does the last form.
  usual: (project) => startOf(project, 'python -m pytest', 'python3 -m pytest', 'PYTHONPATH=. pytest'),
  report: 'junit.xml',
  flags: '--junitxml={report} --continue-on-collection-errors',
  flagsVariable: 'PYTEST_ADDOPTS',
  drops: / --junit-?xml[= ]\S+/g,
  stop: {
    flag: '-x',
    joined: / -[lqsv]*x[a-z]*(?!\S)/,
    variable: 'PYTEST_ADDOPTS',
    inheritedBy: {
      endings: ['py'],
      pattern:
        /subprocess|os\.(system|popen|spawn|exec)|pexpect|plumbum|(import|from) sh( |$)|pytester|testdir|pytest\.(console_)?main|from pytest import .{0,200}main/m,
    },
  },
  selects: { files: /\.py$/, only: byConftest },
  packages: ['pytest'],
  settings: ['{pytest,.pytest}.{ini,toml}', 'tox.ini', 'setup.cfg', 'pyproject.toml', 'conftest.py'],
  flagsKey: 'addopts',
  deselectingFlags: /-k|--deselect|--ignore|--ignore-glob|--collect-only|-m .{0,200}\bnot .*/,
  selectingKeys: /\/(?:testpaths|python_files)\/$/,
  deselectingKeys: /\/(?:norecursedirs|collect_ignore|collect_ignore_glob)\//,
  lenientFlags: /--suppress-tests-failed-exit-code/,
};

/**
 * For the end of a conftest.py. It registers a plugin of its own, so that the project's hooks stay as they are.
 * `wanted` has the names of tests by their file or folder, and '' stands for all of them.
 */
function selectionPlugin(wanted: Record<string, string[]>): string {
  return `
class _ReceiptCheckSelection:
    wanted = ${JSON.stringify(wanted)}

    def names_in(self, node):
        import os

        here = os.path.dirname(os.path.realpath(__file__)) + os.sep
        path = os.path.realpath(str(getattr(node, "path", None) or node.fspath))
        if not path.startswith(here):
            return [""]
        path = path[len(here) :].replace(os.sep, "/")
        places = [path, ""] + [path[: at + 1] for at, letter in enumerate(path) if letter == "/"]
        return [name for place in places for name in self.wanted.get(place, [])]

    def pytest_make_collect_report(self, collector):
        import pytest
        from _pytest.reports import CollectReport

        if isinstance(collector, pytest.File) and not isinstance(collector, pytest.Package):
            if not self.names_in(collector):
                return CollectReport(collector.nodeid, "passed", None, [])

    def pytest_collection_modifyitems(self, items):
        def is_wanted(item):
            name = item.nodeid.partition("::")[2].split("[")[0].split("@")[0]
            return not {"", name, name.split("::")[0]}.isdisjoint(self.names_in(item))

        items[:] = filter(is_wanted, items)

    def pytest_sessionfinish(self, session, exitstatus):
        # The command may run pytest in each package, and one that is asked for no test has not failed.
        plugins = session.config.pluginmanager.list_name_plugin()
        if exitstatus == 5 and not any(plugin.wanted for name, plugin in plugins if name.endswith(":selection")):
            session.exitstatus = 0


def pytest_plugin_registered(manager):
    if not manager.has_plugin(__file__ + ":selection"):
        manager.register(_ReceiptCheckSelection(), __file__ + ":selection")
`;
}

/** A conftest.py also works through tox, which drops PYTEST_ADDOPTS. */
async function byConftest(tests: readonly TestRef[], suite: Suite): Promise<Partial<Selection> | undefined> {
  if (tests.some(({ file }) => file === '')) return undefined;
  // A conftest.py puts its folder on the import path. So it goes only where a test file or another one does that already.
  const files = suite.testFiles.filter((path) => /(?:^|\/)(?:conftest|test_[^/]*|[^/]*_test|tests)\.py$/.test(path));
  const folders = new Set(files.map(folderOf));
  const outermost = [...folders].filter((folder) => foldersOf(folder).find((each) => folders.has(each)) === folder);
  const conftests = await suite.read(outermost.map((folder) => `${folder}conftest.py`));
  if (outermost.length === 0 || [...conftests.values()].some((text) => text.includes('pytest_plugin_registered')))
    return undefined;
  const plugins = outermost.map((folder) => {
    const own = tests.filter(({ file }) => file.startsWith(folder) || foldersOf(folder).includes(file));
    const byPlace = groupBy(own, ({ file }) => file.slice(folder.length));
    const wanted = [...byPlace].map(([place, there]) => [place, there.map(({ name }) => name)]);
    return suite.append(`${folder}conftest.py`, selectionPlugin(Object.fromEntries(wanted)));
  });
  return { files: await Promise.all(plugins) };
}
