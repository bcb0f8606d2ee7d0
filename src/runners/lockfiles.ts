/** Each lockfile, with the install command that leaves it alone. */
const LOCKFILES = new Map([
  ['package-lock.json', 'npm ci'],
  ['npm-shrinkwrap.json', 'npm ci'],
  ['pnpm-lock.yaml', 'pnpm install --frozen-lockfile'],
  ['yarn.lock', 'yarn install --frozen-lockfile'],
  ['bun.lock', 'bun install --frozen-lockfile'],
  ['uv.lock', 'uv sync --locked'],
  ['Pipfile.lock', 'pipenv sync --dev'],
  ['Cargo.lock', 'cargo test --locked'],
  ['Gemfile.lock', 'BUNDLE_FROZEN=true bundle install'],
  ['composer.lock', 'composer install'],
]);

/** If this is a lockfile, the command that installs from it without rewriting it. */
export function frozenInstallFor(path: string): string | undefined {
  return LOCKFILES.get(path.slice(path.lastIndexOf('/') + 1));
}
