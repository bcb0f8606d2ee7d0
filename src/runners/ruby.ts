import type { Project } from './project.ts';
import { MINITEST_REPORTER } from './reporters.ts';
import type { Ecosystem } from './runner.ts';

const GEMS = ['Gemfile', 'Gemfile.lock', '*.gemspec'];
const bundled = (project: Project): string => (project.has('Gemfile') ? 'bundle exec ' : '');

export const ruby: Ecosystem = {
  runners: [
    {
      name: 'rspec',
      starts: /rspec/,
      mayStart: /rake(?= spec$|$)/,
      isUsedBy: (project) =>
        project.has('.rspec') ||
        project.mentions(/['"]rspec/, 'Gemfile', '*.gemspec') ||
        (project.has('spec/**/*_spec.rb') && !project.mentions(/minitest/, 'spec/**/*.rb')),
      usual: (project) => `${bundled(project)}rspec`,
      report: 'junit.xml',
      env: `SPEC_OPTS="\${SPEC_OPTS-} --format progress --format RspecJunitFormatter --out {report}"`,
      stop: {
        flag: '--fail-fast',
        variable: 'SPEC_OPTS',
        inheritedBy: {
          endings: ['rb'],
          pattern:
            /^[^#]{0,200}(`|%x|(system|spawn|exec)[ (]|popen|Open3|aruba|RSpec::Core::(Runner|ConfigurationOptions))/m,
        },
      },
      needs: (project) =>
        !project.mentions(/rspec_junit_formatter/, ...GEMS) &&
        `Install the reporter: ${project.has('Gemfile') ? 'bundle add rspec_junit_formatter --group test' : 'gem install rspec_junit_formatter'}`,
    },
    {
      name: 'minitest',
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
      reporter: { path: '.github/test_junit.rb', text: MINITEST_REPORTER },
    },
  ],
  tests: { files: ['{test,spec}/**/*.rb'], declaration: /^[ \t]*(?:def test_|(?:it|test) ['"])/gm },
  toolchain(project, { name }) {
    const setup = project.has('Gemfile') ? 'bundle install' : undefined;
    const version = project.has('.ruby-version') ? '.ruby-version' : 'ruby';
    return {
      steps: [
        { uses: 'ruby/setup-ruby@v1', with: { 'ruby-version': version } },
        { run: setup ?? `gem install ${name === 'rspec' ? 'rspec rspec_junit_formatter' : name}` },
      ],
      setup,
      leaves: [],
    };
  },
};
