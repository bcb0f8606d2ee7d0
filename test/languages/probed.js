// What must hold of instrumented code in every language. Every block, condition, statement and value of the chosen functions is probed.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import fc from 'fast-check';
import { expect, onTestFinished } from 'vitest';
import { planBreaks, siteCounter } from '../../src/breaks/plan.ts';
import { outlineOf } from '../../src/changes/outline.ts';
import { expressionsIn } from '../../src/changes/tweaks.ts';
import { clausesOf } from '../../src/languages/blocks.ts';
import { functionsIn } from '../../src/languages/functions.ts';
import { parseSource } from '../../src/languages/source.ts';
import { Channel } from '../../src/trace/channel.ts';
import { instrument } from '../../src/trace/instrument.ts';
import { scratch, start } from '../support/process.js';

const SEED = Number(process.env.FUZZ_SEED ?? 20261225);
const SUBSETS = Number(process.env.FUZZ_RUNS ?? 1);

export const functionsOf = async (path, text) => functionsIn(await parseSource(path, Buffer.from(text)));

function blocksOf(outline, byClause, within) {
  const conditions = outline.conditions.flatMap((each) => (byClause ? clausesOf(each.node) : each));
  const forcings = conditions.flatMap(({ node }) => [false, true].map((value) => ({ condition: node, value })));
  const tweaks = byClause ? [] : expressionsIn(outline).map(({ node }) => ({ node, was: node }));
  const drops = outline.statements.map((statement) => ({ statement }));
  const block = { ...outline, place: outline.block.node, within, forcings, tweaks, drops };
  return [block, ...outline.inner.flatMap((inner) => blocksOf(inner, byClause, block))];
}

export async function probe(sources, channel, isChosen = () => true, byClause = false) {
  const [nextSite, files, plan] = [siteCounter(), [], []];
  for (const [path, text] of Object.entries(sources)) {
    const all = await functionsOf(path, text);
    expect(all[0].source.leftOut).toEqual([]);
    const rewrite = (node) => (all.some((fn) => fn.node === node) ? '' : undefined);
    const targets = all
      .filter(isChosen)
      .map((fn) => ({ fn, name: fn.name, reason: 'new', blocks: blocksOf(outlineOf({ fn, rewrite }), byClause) }));
    const planned = planBreaks(targets, { editsTests: true }, nextSite);
    plan.push(...planned);
    const edits = planned.flatMap((each) => each.edits);
    files.push({ source: all[0].source, bytes: Buffer.from(text), edits, loadSite: nextSite() });
  }
  return { plan, written: Object.fromEntries(instrument(files, channel, () => false)) };
}

/**
 * Each sample has a function `price`, which adds 5 to a number over 10. Its tests print `price` of 1 and of 20 after "prices", and
 * what the other functions give after "others". `reaching` is what the probes say of the tests that call `price`.
 */
export async function expectFaithful({ sources, files, build = 'true', run, nothing, reaching }) {
  const [cwd, channel] = [scratch(), new Channel()];
  onTestFinished(() => channel.remove());
  const shell = async (command) => {
    const { code, stdout, stderr } = await start(['sh', '-c', command], { cwd });
    expect(code, stdout + stderr).toBe(0);
    return stdout.match(/\b(?:prices|others) .*/g)?.sort();
  };
  const install = (all) => {
    for (const [path, content] of Object.entries(all)) {
      mkdirSync(dirname(join(cwd, path)), { recursive: true });
      writeFileSync(join(cwd, path), content);
    }
    return shell(build);
  };
  const runWith = (site) => {
    channel.open((path) => path, site);
    return shell(run);
  };
  await install({ ...files, ...sources });
  const usual = await shell(run);
  expect(usual).toEqual([expect.stringMatching(/^others /), 'prices 1 25']);

  const subsets = fc.sample(fc.infiniteStream(fc.boolean()), { seed: SEED, numRuns: SUBSETS });
  for (const coins of subsets) {
    await install((await probe(sources, channel.folder, () => coins.next().value, true)).written);
    expect(await runWith(0)).toEqual(usual);
  }

  const { plan, written } = await probe(sources, channel.folder);
  await install(written);
  expect(await runWith(0)).toEqual(usual);
  const { blocks } = plan.find(({ name }) => /^price$/i.test(name));
  const log = readFileSync(join(channel.folder, 'log'), 'utf8').replaceAll(cwd, '').split('\n');
  const tests = log.map((line) => line.split('\t')).filter(([site]) => Number(site) === blocks[0].site);
  expect(tests.map(([, ...test]) => test.join(' ').trim()).sort()).toEqual(reaching);

  const broken = {};
  for (const { kind, site } of blocks.flatMap(({ breaks }) => breaks))
    broken[kind] = (await runWith(site)).find((line) => line.startsWith('prices')).slice('prices '.length);
  expect(broken).toEqual({
    nothing: `${nothing} ${nothing}`,
    constant: '113 113',
    false: '1 20',
    true: '6 25',
    drop: '1 20',
    revert: '1 25',
  });

  channel.remove();
  expect(await shell(run)).toEqual(usual);
}
