import type { Runner } from '../runner.ts';
import { bundled, ruby } from '../toolchains/ruby.ts';

export const rspec: Runner = {
  name: 'rspec',
  toolchain: ruby,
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
    !project.mentions(/rspec_junit_formatter/, 'Gemfile', 'Gemfile.lock', '*.gemspec') &&
    `Install the reporter: ${project.has('Gemfile') ? 'bundle add rspec_junit_formatter --group test' : 'gem install rspec_junit_formatter'}`,
  packages: ['rspec', 'rspec_junit_formatter'],
};
