import { parseShell } from '../syntax/parse.ts';
import { ancestors, descendants, type Node } from '../syntax/tree.ts';
import type { Setting } from './settings.ts';

/** A command that runs tests. */
export interface TestCommand {
  setting: Setting;
  line: number;
  words: string[];
  /** The part of the script that keeps its failure from counting. */
  excuse: string | undefined;
}

const SCRIPT = /(?:^|\/)(?:run|command|commands|script|addopts)\/(?:\d+\/)?$|^scripts\//;
const LAUNCHER =
  /^(?:npx|bunx|uvx?|poetry|pipenv|pdm|hatch|bundle|exec|run|python[\d.]*|coverage|nyc|c8|cross-env|xvfb-run|sudo|env|time|-.*|\w+=.*)$/;
const RUNS_TESTS =
  /^(?:pytest|py\.test|unittest|tox|nox|jest|vitest|mocha|ava|tap|jasmine|rspec|phpunit|ctest|gotestsum|bats)(?: |$)|^(?:npm|pnpm|yarn|bun|deno|go|cargo|dotnet|make|just|rake|composer|playwright|mvnw?|gradlew?) (?:[-+]\S+ |run |clean )*(?:test|nextest|verify)(?![a-z])|^node (?:\S+ )*--test(?: |$)/;

/** The test commands in a setting. A script that does not parse has none. */
export async function testCommandsIn(setting: Setting): Promise<TestCommand[]> {
  if (!SCRIPT.test(setting.key)) return [];
  const text = setting.name === 'addopts' ? `pytest ${setting.value.replaceAll('\n', ' ')}` : setting.value;
  // The shell never sees a workflow's expressions, or tox's.
  const root = await parseShell(text.replace(/\$\{\{.{0,500}?\}\}|(?<!\$)\{\w[^{}\n]*\}/g, '$VALUE'));
  if (!root) return [];
  const commands = descendants(root).filter(({ type }) => type === 'command');
  const lenientFrom = commands.find(({ text }) => text === 'set +e')?.start ?? Number.POSITIVE_INFINITY;
  return commands.flatMap((node) => {
    const words = wordsOf(node);
    return runsTests(words)
      ? [{ setting, line: setting.line + node.line - 1, words, excuse: excuseOf(node, lenientFrom) }]
      : [];
  });
}

function wordsOf(command: Node): string[] {
  return command.children.flatMap(({ type, text }) =>
    type === 'variable_assignment' ? (/^PYTEST_ADDOPTS=/.test(text) ? [text] : []) : [text.replace(/["']/g, '')],
  );
}

function runsTests(words: string[]): boolean {
  const [program = '', ...rest] = words.slice(words.findIndex((word) => !LAUNCHER.test(word)));
  const command = [program.split('/').at(-1), ...rest].join(' ');
  return RUNS_TESTS.test(command) || RUNS_TESTS.test(command.replace(/^(?:yarn|pnpm) (?:exec )?/, ''));
}

function excuseOf(command: Node, lenientFrom: number): string | undefined {
  for (const step of [command, ...ancestors(command)]) {
    const [left, operator, right] = step.parent?.type === 'list' ? step.parent.parts : [];
    if (left === step && operator?.type === '||' && /^(?:true|:|exit 0|echo\b[^;]*)$/.test(right?.text ?? ''))
      return `|| ${right?.text}`;
  }
  // A script that looks at the exit code deals with a failure in its own way.
  const script = ancestors(command).at(-1);
  if (!script || /\$\?|PIPESTATUS/.test(script.text)) return undefined;
  const last = script.children.at(-1);
  if (last && last.start > command.start && lenientFrom < command.start) return 'set +e';
  const follows = last && script.text.slice(command.end - script.start, last.start - script.start).trim() === ';';
  return follows && /^(?:exit 0|true)$/.test(last.text) ? `; ${last.text}` : undefined;
}
