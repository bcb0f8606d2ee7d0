import type { Project } from '../project.ts';
import type { Toolchain } from '../runner.ts';

export const bundled = (project: Project): string => (project.has('Gemfile') ? 'bundle exec ' : '');

export const ruby: Toolchain = {
  lockfiles: { 'Gemfile.lock': 'BUNDLE_FROZEN=true bundle install' },
  installedFrom: ['Gemfile{,.lock}'],
  tests: { files: ['{test,spec}/**/*.rb'], declaration: /^[ \t]*(?:def (test_\w*)|(?:it|test) ['"](\w*))/gm },
  packages: { manifests: ['Gemfile'] },
  install(project, { name, packages = [name] }) {
    const setup = project.has('Gemfile') ? 'bundle install' : undefined;
    const version = project.has('.ruby-version') ? '.ruby-version' : 'ruby';
    return {
      steps: [
        { uses: 'ruby/setup-ruby@v1', with: { 'ruby-version': version } },
        { run: setup ?? `gem install ${packages.join(' ')}` },
      ],
      setup,
    };
  },
};
