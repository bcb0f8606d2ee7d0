import { RUNNERS } from '../runners/all.ts';
import { looksLikeTests } from '../runners/commands/calls.ts';
import { loadShellGrammar, matchStart, type SimpleCommand, simpleCommands } from '../runners/commands/shell.ts';
import type { Setting } from './settings.ts';

/** A command that runs tests. */
export interface TestCommand {
  setting: Setting;
  line: number;
  words: string[];
  /** The part of the script that keeps its failure from counting. */
  excuse: string | undefined;
}

const SCRIPT = /(?:^|\/)(?:run|command|commands|script)\/(?:\d+\/)?$|^scripts\//;
/** These start the program after them too, though not in a way that `init` would copy. */
const SHELL_PREFIX = /^(?:sudo|exec)(?: -\S+){0,9} /;
/** Tests that `init` would not take up: of a runner with no report, or with a flag that skips them. */
const OTHER_TESTS =
  /jasmine|bats|unittest|(?:just|rake|cargo|mvnw?|gradlew?)(?: [-+]\S+| clean){0,9} (?:test|nextest|verify)(?![a-z])\S*/;
/** A command is known by its start, and the search takes more than linear time. */
const LONGEST_START = 500;
/** Each is held against the rest of its script, and no real script has more. */
const MOST_TEST_COMMANDS = 200;

/** The test commands in a setting. A script that does not parse has none. */
export async function testCommandsIn(setting: Setting): Promise<TestCommand[]> {
  const runner = RUNNERS.find(({ flagsKey }) => flagsKey === setting.name);
  if (!runner && !SCRIPT.test(setting.key)) return [];
  await loadShellGrammar();
  const script = runner ? `${runner.name} ${setting.value.replaceAll('\n', ' ')}` : setting.value;
  const commands = simpleCommands(script, { withNested: true });
  const tests = commands.filter(runsTests).slice(0, MOST_TEST_COMMANDS);
  return tests.map((command) => ({
    setting,
    line: setting.line + script.slice(0, command.at).split('\n').length - 1,
    words: command.words,
    excuse: excuseOf(command, commands, script),
  }));
}

function runsTests({ words }: SimpleCommand): boolean {
  const command = words.join(' ').slice(0, LONGEST_START).replace(SHELL_PREFIX, '');
  return looksLikeTests(command) || matchStart(command, OTHER_TESTS) !== null;
}

function excuseOf({ at, text, fallbacks }: SimpleCommand, all: SimpleCommand[], script: string): string | undefined {
  const fallback = fallbacks.find((each) => /^(?:true|:|exit 0|echo\b[^;]*)$/.test(each));
  if (fallback) return `|| ${fallback}`;
  const last = all.at(-1);
  // A script that looks at the exit code deals with a failure in its own way.
  if (!last || last.statementAt <= at || /\$\?|PIPESTATUS/.test(script)) return undefined;
  if (all.some((each) => each.text === 'set +e' && each.at < at)) return 'set +e';
  const follows = script.slice(at + text.length, last.at).trim() === ';';
  return follows && /^(?:exit 0|true)$/.test(last.text) ? `; ${last.text}` : undefined;
}
