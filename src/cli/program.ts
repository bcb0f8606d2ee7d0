import { Command, CommanderError } from 'commander';
import { hideInLog } from '../secrets/output.ts';
import { CannotCheck, explainError } from '../text/errors.ts';
import { renderError } from '../text/terminal.ts';
import { COMMANDS } from './commands.ts';
import { type Host, openTerminal, printJson, type Terminal } from './terminal.ts';

const collect = (value: string, earlier: string[] = []): string[] => [...earlier, value];

/** Runs one command line, and gives the exit code. Whatever is thrown anywhere is caught here. */
export async function runProgram(words: string[], version: string, host: Host): Promise<number> {
  const terminal = openTerminal(host);
  const separator = words.includes('--') ? words.indexOf('--') : words.length;
  const flags = words.slice(0, separator);
  terminal.secrets.addFromCommand(words);
  let exitCode = 2;
  const finish = (code: number): void => {
    exitCode = code;
  };
  try {
    await buildProgram(terminal, words.slice(separator + 1), finish)
      .version(version)
      .parseAsync(flags, { from: 'user' });
    return exitCode;
  } catch (error) {
    // The argument parser has already printed a usage error.
    const isUsage = error instanceof CommanderError;
    if (isUsage && error.exitCode === 0) return 0;
    const cause = error instanceof CannotCheck ? error : (host.signal.reason ?? error);
    const message = hideInLog(terminal.secrets, isUsage ? error.message : explainError(cause));
    if (!isUsage) terminal.tell((paint) => renderError(message, paint));
    const tests = { passed: 0, failed: 0, skipped: 0 };
    if (flags.includes('--json'))
      printJson(terminal, { verdict: 'fail', findings: [], tests, claim: null, error: message });
    return 2;
  }
}

/** `argv` is what followed `--`. */
function buildProgram(terminal: Terminal, argv: string[], finish: (exitCode: number) => void): Command {
  const exitCodes = 'Exit codes: 0 pass, 1 an error finding, 2 could not check.';
  const program = new Command('receipt-check')
    .description('Runs your tests, writes a receipt, and holds the claim in a pull request against it.')
    .configureOutput({ writeOut: terminal.answer, writeErr: (text) => terminal.tell(terminal.secrets.hide(text)) })
    .exitOverride()
    .showHelpAfterError('(add --help for usage)')
    .addHelpText('after', `${helpWith(['init', 'run', 'publish'])}\n\n${exitCodes}`);
  for (const { name, summary, examples, operands = {}, flags = {}, usage, run } of COMMANDS) {
    const command = program.command(name).description(summary);
    command.addHelpText('after', helpWith(examples.map((rest) => `${name} ${rest}`.trim())));
    if (usage) command.usage(usage);
    for (const [operand, meaning] of Object.entries(operands)) command.argument(operand, meaning);
    for (const [flag, meaning] of Object.entries(flags)) {
      if (meaning.endsWith('may be repeated')) command.option(flag, meaning, collect);
      else command.option(flag, meaning);
    }
    const takesOnlyACommand = usage !== undefined && Object.keys(operands).length === 0;
    command.allowExcessArguments(takesOnlyACommand).action(async () => {
      if (takesOnlyACommand && command.args.length > 0)
        command.error(`error: put -- before the test command, as in \`${name} -- ${command.args.join(' ')}\``);
      if (argv.length > 0 && !usage) command.error(`error: ${name} takes no command after --`);
      finish(await run(terminal, command.opts(), command.args, argv));
    });
  }
  return program;
}

function helpWith(examples: string[]): string {
  return `\nExample${examples.length > 1 ? 's' : ''}:\n${examples.map((line) => `  receipt-check ${line}`).join('\n')}`;
}
