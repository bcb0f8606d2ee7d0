/** unittest and minitest write no report. These files do it for them, so that a project needs no new dependency. */

export const UNITTEST_REPORTER = `"""Runs unittest's or Django's tests as usual, and also writes JUnit XML. From receipt-check.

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
        ElementTree.SubElement(case, outcome).text = text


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

export const MINITEST_REPORTER = String.raw`# frozen_string_literal: true

# Makes minitest also write JUnit XML, to $JUNIT_REPORT. From receipt-check.
module JunitReport
  PATH = File.expand_path(ENV.fetch('JUNIT_REPORT', 'junit.xml'))

  def record(result)
    outcome = result.skipped? ? 'skipped' : 'failure'
    body = result.passed? ? '' : "<#{outcome}>#{result.failure.message.scrub.encode(xml: :text)}</#{outcome}>"
    # The numbers in a spec's names change whenever one is added before it.
    name = result.name.sub(/\Atest_\d{4}_/, '').encode(xml: :attr)
    junit_cases << "<testcase classname=#{result.klass.to_s.encode(xml: :attr)} name=#{name}>#{body}</testcase>\n"
    super
  end

  def report
    File.write(PATH, "<testsuite name=\"minitest\">\n#{junit_cases.join}</testsuite>\n")
    super
  end

  def junit_cases
    @junit_cases ||= []
  end
end

# This file is loaded before Bundler has chosen a version of minitest, so it waits for the class.
TracePoint.new(:end) do |point|
  next unless Module.instance_method(:name).bind(point.self).call == 'Minitest::CompositeReporter'

  point.self.prepend(JunitReport)
  point.disable
end.enable
`;
