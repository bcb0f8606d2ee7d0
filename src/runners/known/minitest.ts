import type { Runner } from '../runner.ts';
import { bundled, ruby } from '../toolchains/ruby.ts';

/** minitest writes no report. This file does it, so that a project needs no new dependency. */
const REPORTER = String.raw`# frozen_string_literal: true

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

export const minitest: Runner = {
  name: 'minitest',
  toolchain: ruby,
  starts: /rails test/,
  mayStart: /rake(?= (?:test|spec)$|$)|ruby(?= .{0,500}(?:test|spec))/,
  isUsedBy: (project) => project.mentions(/minitest|rails\/test_help/, '{test,spec}/**/*.rb'),
  usual(project) {
    if (project.has('bin/rails')) return 'bin/rails test';
    if (project.mentions(/TestTask/, 'Rakefile')) return `${bundled(project)}rake test`;
    return `${bundled(project)}ruby -Ilib -Itest -e 'Dir["{test,spec}/**/{test_*,*_test,*_spec}.rb"].sort.each { |file| require "./#{file}" }'`;
  },
  report: 'junit.xml',
  env: `JUNIT_REPORT={report} RUBYLIB="$PWD/$(dirname {reporter})\${RUBYLIB:+:$RUBYLIB}" RUBYOPT="\${RUBYOPT-} -rtest_junit"`,
  reporter: { path: '.github/test_junit.rb', text: REPORTER },
};
