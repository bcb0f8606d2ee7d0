import { posix } from 'node:path';
import { groupBy } from '../../results/lists.ts';
import { type Modules, unneededFiles } from '../left-out.ts';
import type { Project } from '../project.ts';
import type { Runner, Selects } from '../runner.ts';
import { emptied, foldersOf, namesFile, type TestRef } from '../suite.ts';
import { declaresPytest, givesPytestDjango, PYTHON_TESTS, python, startOf } from '../toolchains/python.ts';

/** unittest writes no report. This file does it, so that a project needs no new dependency. */
const REPORTER = `"""Runs unittest's or Django's tests as usual, and also writes JUnit XML. From receipt-check.

Usage: python THIS_FILE REPORT (-m MODULE | SCRIPT) [ARGUMENT...]
"""

import os
import runpy
import sys
import unittest
from xml.etree import ElementTree


def add_case(suite, test, outcome=None, text=""):
    group, _, name = test.id().rpartition(".")
    case = ElementTree.SubElement(suite, "testcase", classname=group, name=name)
    if outcome:
        # The cause follows the frames, which may be more than a reader keeps.
        lines = text.rpartition("(most recent call last):")[2].splitlines()
        cause = next((line for line in lines if line[:1].strip()), "")
        ElementTree.SubElement(case, outcome, message=cause).text = text


def report_to(path):
    suite = ElementTree.Element("testsuite", name="unittest")
    started = []
    result_class = unittest.TextTestResult
    start_test, stop_run = result_class.startTest, result_class.stopTestRun

    def start(result, test):
        started.append(test)
        start_test(result, test)

    def stop(result):
        stop_run(result)
        surprises = [(test, "It passed.") for test in result.unexpectedSuccesses]
        outcomes = {}
        for outcome, entries in [
            ("skipped", result.skipped + result.expectedFailures),
            ("failure", result.failures + result.errors + surprises),
        ]:
            for test, text in entries:
                # A failed subtest counts against its test.
                whole = getattr(test, "test_case", test)
                if whole is test or outcome == "failure":
                    outcomes[whole.id()] = (whole, outcome, text)
        for test in started:
            if test.id() not in outcomes:
                add_case(suite, test)
        started.clear()
        for entry in outcomes.values():
            add_case(suite, *entry)
        ElementTree.ElementTree(suite).write(path, encoding="utf-8")

    result_class.startTest, result_class.stopTestRun = start, stop


if __name__ == "__main__":
    report_to(os.path.abspath(sys.argv[1]))
    if sys.argv[2] == "-m":
        sys.argv, sys.path[0] = sys.argv[3:], os.getcwd()
        runpy.run_module(sys.argv[0], run_name="__main__", alter_sys=True)
    else:
        sys.argv = sys.argv[2:]
        sys.path[0] = os.path.dirname(os.path.abspath(sys.argv[0]))
        runpy.run_path(sys.argv[0], run_name="__main__")
`;

const MODULES: Modules = {
  files: /\.py$/,
  declaresTests: /^[ \t]+(?:async )?def test/m,
  imports: (_, text) => [...new Set(text.match(/\w+/g))],
  names: (path) => [posix.basename(path, '.py')],
};

/** For the end of a test module. `import *` can carry it into another module, whose tests it leaves alone. */
const loadTests = (methods: string[]): string => `
def load_tests(loader, tests, pattern, earlier=globals().get("load_tests")):
    import unittest

    def wanted(suite):
        for test in suite:
            if isinstance(test, unittest.TestSuite):
                yield from wanted(test)
            elif type(test).__module__ != __name__ or test._testMethodName in ${JSON.stringify(methods)}:
                yield test

    return loader.suiteClass(wanted(earlier(loader, tests, pattern) if earlier else tests))
`;

/** The other test modules are emptied and not removed, since the command may name them. */
const byLoadTests: Selects = {
  files: MODULES.files,
  async only(tests, suite) {
    const unneeded = await unneededFiles(tests, suite, MODULES);
    if (!unneeded) return undefined;
    const whole = new Set(tests.filter(({ name }) => !name.includes('::')).map(({ file }) => file));
    const methodOf = ({ name }: TestRef): string => name.slice(name.lastIndexOf(':') + 1);
    const filtered = [...groupBy(tests.filter(namesFile), ({ file }) => file)]
      .filter(
        ([file]) => /(?<!__init__)\.py$/.test(file) && ![file, ...foldersOf(file)].some((each) => whole.has(each)),
      )
      .map(([file, inFile]) => suite.append(file, loadTests(inFile.map(methodOf))));
    const modules = unneeded.filter((path) => posix.basename(path).startsWith('test'));
    return { files: [...modules.map(emptied), ...(await Promise.all(filtered))] };
  },
};

const PYTHON = String.raw`(?:python[\d.]*|coverage run)(?: -[WX] [^\s-]\S*| -[^m\s]\S*){0,20}`;
const THROUGH_REPORTER = String.raw`(?: \S*junit_unittest\.py \S+)?`;
const usesUnittest = (project: Project): boolean =>
  project.mentions(/^(?:import|from) unittest(?!\.mock| import mock)/m, ...PYTHON_TESTS);

export const unittest: Runner = {
  name: 'unittest',
  toolchain: python,
  starts: new RegExp(String.raw`${PYTHON}(?=${THROUGH_REPORTER} -m unittest\b)`),
  mayStart: new RegExp(String.raw`${PYTHON}(?= \S*test\w*\.py\b)`),
  isUsedBy: (project) => usesUnittest(project) && !declaresPytest(project),
  async usual(project) {
    // Discovery does not enter a folder that is no package.
    const folder = ['tests', 'test'].find(
      (name) => project.has(`${name}/test*.py`) && !project.has(`${name}/__init__.py`),
    );
    return `${await startOf(project, 'python', 'python3')} -m unittest discover${folder ? ` -s ${folder}` : ''}`;
  },
  report: 'junit.xml',
  flags: '{reporter} {report}',
  flagsGoFirst: true,
  drops: / \S*junit_unittest\.py \S+/g,
  reporter: { path: '.github/junit_unittest.py', text: REPORTER },
  stop: { flag: '--failfast' },
  selects: byLoadTests,
};

export const django: Runner = {
  ...unittest,
  name: 'django',
  starts: new RegExp(String.raw`${PYTHON}(?=${THROUGH_REPORTER} (?:\S*manage\.py|-m django) test\b)`),
  mayStart: undefined,
  isUsedBy: (project) => project.has('manage.py') && !givesPytestDjango(project),
  async usual(project) {
    const manage = `${await startOf(project, 'python', 'python3')} manage.py`;
    // With such a storage, no page that links a static file renders before the manifest is made.
    const hasManifest = project.mentions(
      /Manifest\w{0,20}Storage/,
      '*/settings.py',
      '*/settings/{__init__,base,common}.py',
    );
    return `${hasManifest ? `${manage} collectstatic --noinput && ` : ''}${manage} test`;
  },
};
