import { posix } from 'node:path';
import type { Runner, Selects, Toolchain } from '../runner.ts';
import { folderOf, LONGEST_LIST, mayBeIn, namesFile, type TestRef } from '../suite.ts';

const SOURCE = /\.rs$/;

/** cargo splits a runner at its spaces, so the script comes in a variable of its own. */
const EVALUATES_SCRIPT = `bash -c eval\${IFS}"$RECEIPT_CHECK_CARGO"`;

/**
 * cargo starts each test program through a "target runner", and ours adds the names to its arguments. It is set by
 * variables alone, because a changed file would make build scripts run again.
 */
const byTargetRunner: Selects = {
  files: SOURCE,
  async only(tests, suite) {
    const own = tests.filter(mayBeIn(SOURCE));
    if (own.some((test) => (test.name ? !/^[\w:]+$/.test(test.name) : !namesFile(test)))) return undefined;
    const host = /^host: (\S+)/m.exec(await suite.ask(['rustc', '-vV']))?.[1];
    const variable = `CARGO_TARGET_${host?.toUpperCase().replace(/\W/g, '_')}_RUNNER`;
    const settings = await suite.read(
      [...suite.modes.keys()].filter((path) => /\.cargo\/config(?:\.toml)?$/.test(path)),
    );
    if (!host || suite.env[variable] || /runner|rustdocflags/.test([...settings.values()].join())) return undefined;

    const files = await suite.read(own.filter(({ name }) => !name).map(({ file }) => file));
    const filters = [...own.map(({ name }: TestRef) => name), ...[...files].flatMap(filtersFor)].filter(Boolean);
    // A file under tests/ may be a program of its own, which then runs whole.
    const programs = [...files.keys()]
      .filter((path) => /(?:^|\/)tests\//.test(path))
      .map((path) => `|*deps?${moduleOf(path)}-*`);
    const script = `case $0 in ''${programs.join('')}) ;; *deps[/\\\\]*) set -- "$@" ${[...new Set(filters)].join(' ')} ;; esac; exec "$0" "$@"`;
    // An example in the documentation is named after its file.
    const examples = ['no-such-example', ...[...files.keys()].map((path) => posix.basename(path))];
    const RUSTDOCFLAGS = [...new Set(examples)].map((name) => `--test-args=${name}`).join(' ');
    if (script.length > LONGEST_LIST) return undefined;
    return { env: { [variable]: EVALUATES_SCRIPT, RECEIPT_CHECK_CARGO: script, RUSTDOCFLAGS } };
  },
};

function moduleOf(path: string): string {
  const name = /\/(?:mod|main|lib)\.rs$/.test(path) ? posix.basename(folderOf(path)) : posix.basename(path, '.rs');
  return name.replace(/\W/g, '_');
}

/** libtest runs each test whose name has one of these in it. A crate's root is no module, so there its own modules stand in. */
function filtersFor([path, text]: [string, string]): string[] {
  const inner = /(?:^|\/)src\/(?:lib|main|bin\/[^/]+)\.rs$/.test(path)
    ? (text.match(/(?<=\bmod )\w+(?= \{)/g) ?? [])
    : [];
  const functions = [...text.matchAll(/#\[[\w:]{0,40}test[^{}]{0,500}?\bfn (\w+)/g)].map(([, name = '']) => name);
  return [...[moduleOf(path), ...inner].map((name) => `${name}::`), ...functions];
}

const DECLARATION = /^[ \t]*#\[(?:tokio::)?test\](?:\s{1,50}(?:async )?fn (\w+))?/gm;

const toolchain: Toolchain = {
  tests: { files: ['**/{src,tests}/**/*.rs', '!target/**'], declaration: DECLARATION },
  packages: { manifests: ['Cargo.toml'], nested: 'within' },
  lockfiles: { 'Cargo.lock': 'cargo test --locked' },
  install: () => ({ steps: [], leaves: ['target/'] }),
};

export const cargo: Runner = {
  name: 'cargo',
  toolchain,
  starts: /cargo(?: \+\S+)? test(?!.* --no-run)/,
  isUsedBy: (project) => project.has('Cargo.toml'),
  usual: () => 'cargo test --workspace',
  report: 'test-report.txt',
  flags: '--no-fail-fast',
  flagsGoFirst: true,
  selects: byTargetRunner,
  pipe: '2>&1 | tee',
  drops: / (?:--quiet|-q|--no-fail-fast|--nocapture)(?!\S)/g,
  deselectingFlags: /--skip|--exclude/,
};

export const nextest: Runner = {
  name: 'cargo-nextest',
  program: 'cargo nextest',
  toolchain,
  starts: /cargo(?: \+\S+)? nextest run/,
  isUsedBy: (project) => project.mentions(/\[profile\.default\.junit\]/, '.config/nextest.toml'),
  usual: () => 'cargo nextest run --workspace',
  report: 'target/nextest/*/*.xml',
  flags: '--no-fail-fast',
  flagsGoFirst: true,
  drops: / --(?:no-)?fail-fast(?!\S)/g,
  needs: (project) =>
    !project.mentions(/\[profile\.\w+\.junit\]/, '.config/nextest.toml') &&
    'Turn the report on in .config/nextest.toml: [profile.default.junit] with path = "junit.xml"',
  steps: () => [{ uses: 'taiki-e/install-action@v2', with: { tool: 'cargo-nextest' } }],
};
