import { byTargetRunner } from './known/cargo.ts';
import type { Project } from './project.ts';
import type { Ecosystem } from './runner.ts';

const hasJunitOn = (project: Project): boolean => project.mentions(/\[profile\.\w+\.junit\]/, '.config/nextest.toml');

export const rust: Ecosystem = {
  runners: [
    {
      name: 'cargo-nextest',
      starts: /cargo(?: \+\S+)? nextest run/,
      isUsedBy: (project) => project.mentions(/\[profile\.default\.junit\]/, '.config/nextest.toml'),
      usual: () => 'cargo nextest run --workspace',
      report: 'target/nextest/*/*.xml',
      flags: '--no-fail-fast',
      flagsGoFirst: true,
      drops: / --(?:no-)?fail-fast(?!\S)/g,
      needs: (project) =>
        !hasJunitOn(project) &&
        'Turn the report on in .config/nextest.toml: [profile.default.junit] with path = "junit.xml"',
    },
    {
      name: 'cargo',
      starts: /cargo(?: \+\S+)? test(?!.* --no-run)/,
      isUsedBy: (project) => project.has('Cargo.toml'),
      usual: () => 'cargo test --workspace',
      report: 'test-report.txt',
      flags: '--no-fail-fast',
      flagsGoFirst: true,
      selects: byTargetRunner,
      pipe: '2>&1 | tee',
      drops: / (?:--quiet|-q|--no-fail-fast|--nocapture)(?!\S)/g,
    },
  ],
  tests: { files: ['**/{src,tests}/**/*.rs', '!target/**'], declaration: /^[ \t]*#\[test\]/gm },
  toolchain: (_, runner) => ({
    steps: runner.name === 'cargo' ? [] : [{ uses: 'taiki-e/install-action@v2', with: { tool: 'cargo-nextest' } }],
    leaves: ['target/'],
  }),
};
