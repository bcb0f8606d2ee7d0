import { REPEATING } from './known/go.ts';
import type { Ecosystem } from './runner.ts';

export const go: Ecosystem = {
  runners: [
    {
      name: 'go',
      starts: /go test/,
      isUsedBy: (project) => project.has('go.{mod,work}'),
      usual: () => 'go test ./...',
      report: 'test-report.jsonl',
      flags: '-json -count=1',
      flagsGoFirst: true,
      flagsVariable: 'GOFLAGS',
      // With -json, `go vet` exits 0 whatever it finds, and `go list` prints something else.
      disturbs: /\bgo (?!test\b)|lint|staticcheck/,
      pipe: '| tee',
      ...REPEATING,
    },
    {
      ...REPEATING,
      name: 'gotestsum',
      starts: /gotestsum/,
      isUsedBy: () => false,
      usual: () => 'gotestsum -- -count=1 ./...',
      report: 'junit.xml',
      env: 'GOTESTSUM_JUNITFILE={report}',
      drops: / --junitfile[= ]\S+| --watch(?!\S)/g,
    },
  ],
  tests: { files: ['**/*_test.go'], declaration: /^func Test(?!Main\b)/gm },
  toolchain: (_, runner) => ({
    steps: [
      { uses: 'actions/setup-go@v6', with: { 'go-version': 'stable' } },
      ...(runner.name === 'gotestsum' ? [{ run: 'go install gotest.tools/gotestsum@latest' }] : []),
    ],
    leaves: [],
  }),
};
