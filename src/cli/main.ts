#!/usr/bin/env node
import { CommanderError } from 'commander';
import { buildProgram } from './program.ts';

// Fail closed: only a command that finishes sets anything else.
process.exitCode = 2;
// A reader that has gone away, as `| head` does, must not stop us putting the checkout back.
for (const stream of [process.stdout, process.stderr]) stream.on('error', () => {});

const words = process.argv.slice(2);
const separator = words.includes('--') ? words.indexOf('--') : words.length;
const flags = words.slice(0, separator);

try {
  await buildProgram(words.slice(separator + 1)).parseAsync(flags, { from: 'user' });
} catch (error) {
  if (error instanceof CommanderError && error.exitCode === 0) process.exitCode = 0;
  else
    (await import('./output.ts')).printFailure(error, {
      json: flags.includes('--json'),
      isUsage: error instanceof CommanderError,
    });
}
