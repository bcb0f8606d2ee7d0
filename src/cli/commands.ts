/** The commands and their flags. Each loads its own code only when it runs. */

import type { OptionValues } from 'commander';
import type { Terminal } from './terminal.ts';

interface Subcommand {
  name: string;
  /** As commander takes them, with what each means. */
  operands?: Record<string, string>;
  summary: string;
  examples: string[];
  /** A meaning that ends in "may be repeated" makes the flag a list. */
  flags?: Record<string, string>;
  /** Set where a command may follow `--`. */
  usage?: string;
  /** Gives the exit code. `argv` is what followed `--`. */
  run(terminal: Terminal, flags: OptionValues, operands: string[], argv: string[]): Promise<number>;
}

const POLICY = { '--policy <file>': 'the policy (default: .github/receipt.yml)' };
const AS_JSON = { '--json': 'print one JSON object' };
const BODY = { '--body <file>': 'also check this PR body; - is standard input' };
const WHICH_PR = {
  '--pr <number>': "the PR (default: the current branch's)",
  '--repo <owner/repo>': "the PR's repository (default: from the remotes)",
};
const JUDGING = {
  ...POLICY,
  ...AS_JSON,
  '--accept <code=reason>': 'accept a finding in the claim or, from an agent, ask a person to; may be repeated',
  '--fixes <test>': 'name a test that proves a fix, by any unique part of its id; may be repeated',
};

export const COMMANDS: Subcommand[] = [
  {
    name: 'run',
    usage: '[options] [-- command...]',
    summary: 'Run the tests, write the receipt, and on a pass print the claim.',
    examples: ['', '--base --fixes test_empty_total', '-- pytest --junitxml=junit.xml'],
    flags: {
      ...JUDGING,
      ...BODY,
      '--report <glob>': "where the reports are (default: the policy's, or junit.xml); may be repeated",
      '--base [ref]': "also compare the tests with the merge base of this ref (default: the remote's default branch)",
      '--mutate': 'also trace and break the changed lines, to see which no test checks; implies --base',
      '--timeout <time>': "the time limit, such as 90s or 20m (default: the policy's, or 60m)",
      '--task <id>': 'a label for the receipt',
      '--shard <i/n>': 'label this run as one shard; verify the shards together',
    },
    run: async (terminal, flags, _, argv) => (await import('./run.ts')).runTestsCommand(terminal, flags, argv),
  },
  {
    name: 'verify',
    operands: { '[dir...]': 'evidence folders; shards are merged' },
    summary: 'Judge the last run, or these evidence folders, without running tests.',
    examples: ['', 'shard-1 shard-2 --body pr.md'],
    flags: { ...JUDGING, ...BODY },
    run: async (terminal, flags, folders) => (await import('./run.ts')).verifyCommand(terminal, folders, flags),
  },
  {
    name: 'publish',
    summary: "Verify, then put the claim into the PR's body.",
    examples: ['', '--pr 42', '--commit'],
    flags: {
      ...JUDGING,
      '--commit': "put the claim in an empty commit, not in the PR's body; needs no token",
      ...WHICH_PR,
    },
    run: async (terminal, flags) => (await import('./publish.ts')).publishCommand(terminal, flags),
  },
  {
    name: 'init',
    summary: 'Write the policy and the workflow from how the project runs its tests, and try them.',
    examples: ['--action OWNER/receipt-check@v1', '--strict --agents'],
    flags: {
      '--action <owner/repo@ref>': 'where the Action lives (default: a placeholder)',
      '--runner <name>': 'the test runner, if detection picks the wrong one',
      '--strict': "for PRs that nobody reads: changing what a test expects, or the gate, takes a maintainer's review",
      '--trial': 'the workflow reports everything and blocks nothing',
      '--agents [names]': 'add instructions and the stop hook, for claude, codex, gemini, copilot, cursor',
      '--force': 'overwrite the policy and the workflows',
      '--no-try': 'do not run the test command',
      '--timeout <time>': 'the time limit for trying it (default: 10m)',
    },
    run: async (terminal, flags) => (await import('./init.ts')).initCommand(terminal, flags),
  },
  {
    name: 'diff',
    operands: {
      '[a]': "a results file or an evidence folder (default: CI's results for this branch's PR)",
      '[b]': 'another (default: the last run here)',
    },
    summary: 'Name the tests that differ between two runs.',
    examples: ['', '.receipt ~/Downloads/receipt'],
    flags: { ...POLICY, ...AS_JSON, ...WHICH_PR },
    run: async (terminal, flags, places) => (await import('./diff.ts')).diffCommand(terminal, places, flags),
  },
  {
    name: 'readback',
    usage: '<file...> [options] [-- command...]',
    operands: { '<file...>': 'files or globs' },
    summary: 'Load files in their real form, after running the command that makes them.',
    examples: ['out.gif --moving --changed -- ./render.sh', 'post.html --contains Hello'],
    flags: {
      ...AS_JSON,
      '--changed': 'the bytes must differ from those before the command',
      '--distinct': 'no two files may be the same bytes',
      '--moving': 'it must have frames that differ',
      '--min-frames <n>': 'the fewest frames it may have',
      '--width <pixels>': 'its width, as shown',
      '--height <pixels>': 'its height, as shown',
      '--orientation <shape>': 'landscape, portrait or square',
      '--contains <text>': 'text that a reader must find in it; may be repeated',
      '--absent <text>': 'text that a reader must not find in it; may be repeated',
      '--check <command>': 'a command that must exit 0; the file is $1',
      '--sheet <file>': 'write a PNG contact sheet of the frames',
      '--timeout <time>': 'the time limit of each command (default: 60m)',
    },
    run: async (terminal, flags, files, argv) =>
      (await import('./readback.ts')).readbackCommand(terminal, files, flags, argv),
  },
  {
    name: 'hook',
    summary: "An agent's stop hook: block until the work has a passing receipt.",
    examples: ['< /dev/null'],
    flags: { ...POLICY, '--agent <name>': 'answer in the protocol of this agent (default: told from the input)' },
    run: async (terminal, flags) => (await import('./hook.ts')).hookCommand(terminal, flags),
  },
  {
    name: 'log',
    operands: { '[commit]': 'only the entries for this commit' },
    summary: 'Fetch and list the ledger, hashing each entry again.',
    examples: ['', 'HEAD~1 --json'],
    flags: { ...POLICY, ...AS_JSON, '--remote <name>': 'the remote that holds the ledger (default: origin)' },
    run: async (terminal, flags, [commit]) => (await import('./log.ts')).logCommand(terminal, commit, flags),
  },
  {
    name: 'audit',
    summary: 'Ask GitHub whether the gate is running and required.',
    examples: ['--no-issue', '--stalled-after 4h --redispatch'],
    flags: {
      ...POLICY,
      ...AS_JSON,
      '--status-name <name>': 'the name of the required check (default: receipt)',
      '--workflow <file>': "the gate's workflow (default: receipt.yml)",
      '--stalled-after <time>': 'how long a gate may take (default: 2h)',
      '--lookback <time>': 'how far back to look at merges and pushes (default: 7d)',
      '--ledger': 'expect ledger entries even if there are none yet',
      '--redispatch': 'start the gate for the oldest stalled PR',
      '--no-issue': 'only look: leave the tracking issue alone',
      '--repo <owner/repo>': 'the repository (default: from the remotes)',
    },
    run: async (terminal, flags) => (await import('./audit.ts')).auditCommand(terminal, flags),
  },
  {
    name: 'demo',
    summary: 'Watch an honest claim pass and false ones fail, in a temporary repository.',
    examples: [''],
    run: async (terminal) => (await import('../demo/demo.ts')).demo(terminal, terminal.answer),
  },
];
