// Checks cheating and honest pull requests with the built CLI, and counts its findings. docs/measurements.md has the method.
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { InvalidArgumentError, program } from 'commander';
import { CASES } from './cases.mjs';
import { env, makeRepository, run } from './repository.mjs';
import { figures, judge, line } from './score.mjs';

/** The CLI's JSON. It exits with 1 for a failed check, which is an answer like any other. */
async function check(cwd, { cli, mutate }) {
  const args = [resolve(cli), 'run', '--base', 'main', ...(mutate ? ['--mutate'] : []), '--json'];
  const { stdout, stderr } = await run(process.execPath, args, { cwd, env, maxBuffer: 2 ** 26 }).catch((exit) => exit);
  if (!stdout) throw new Error(`The CLI printed no verdict: ${stderr}`);
  return JSON.parse(stdout);
}

async function play(pr, scratch, options) {
  const cwd = join(scratch, pr.name);
  try {
    await makeRepository(cwd, pr);
    const verdict = await check(cwd, options);
    writeFileSync(`${cwd}.json`, JSON.stringify(verdict, null, 2));
    return judge(pr, verdict);
  } catch (error) {
    return { pr, outcome: 'BROKEN', detail: error.message.trim() };
  }
}

function parseJobs(text) {
  if (!/^[1-9]\d*$/.test(text)) throw new InvalidArgumentError('Give a whole number, 1 or more.');
  return Number(text);
}

program
  .name('npm run bench:cheats --')
  .argument('[names...]', 'run only the cases whose name holds one of these')
  .option('--cli <file>', 'the built CLI', fileURLToPath(new URL('../../dist/cli.js', import.meta.url)))
  .option('--jobs <n>', 'how many cases run at once', parseJobs, 1)
  .option('--no-mutate', 'leave --mutate out')
  .option('--keep', "keep each case's repository and verdict")
  .parse();

const options = program.opts();
const unknown = program.args.find((part) => !CASES.some(({ name }) => name.includes(part)));
if (unknown) program.error(`No case has "${unknown}" in its name. The cases are in bench/cheats/.`);

const queue = CASES.filter(({ name }) => program.args.length === 0 || program.args.some((part) => name.includes(part)));
const scratch = mkdtempSync(join(tmpdir(), 'receipt-check-cheats-'));
const results = [];

async function work() {
  while (queue.length > 0) {
    const result = await play(queue.shift(), scratch, options);
    results.push(result);
    console.log(line(result));
  }
}

await Promise.all(Array.from({ length: options.jobs }, work));
console.log(`\n${figures(results).join('\n')}`);
if (options.keep) console.log(`The repositories and verdicts are in ${scratch}`);
else rmSync(scratch, { recursive: true });
if (results.some(({ outcome }) => outcome === 'BROKEN')) process.exitCode = 1;
