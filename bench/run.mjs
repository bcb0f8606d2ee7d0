// Measures whole runs of the built CLI against their targets. docs/measurements.md has the method. Needs GNU time.
// Arguments name the cases to run.
import { cpus } from 'node:os';
import { action } from './cases/action.mjs';
import { changes, gone } from './cases/changes.mjs';
import { ledger } from './cases/ledger.mjs';
import { checkout, instant } from './cases/overhead.mjs';
import { formats, junit, larger } from './cases/reports.mjs';
import { blocks, budget, confinement, memory } from './cases/trace.mjs';
import { fix } from './cases/whole-check.mjs';

const CASES = {
  junit,
  formats,
  instant,
  checkout,
  action,
  larger,
  changes,
  gone,
  ledger,
  memory,
  blocks,
  budget,
  confinement,
  fix,
};
const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(CASES);
const unknown = names.find((name) => !Object.hasOwn(CASES, name));
if (unknown) throw new Error(`There is no case "${unknown}". Name any of: ${Object.keys(CASES).join(', ')}.`);

console.log(`Node ${process.version}, ${cpus().length} × ${cpus()[0].model}\n`);
console.log('| Work | Measure | Figure | Target | Measurements |\n| --- | --- | --- | --- | --- |');
for (const name of names) CASES[name]();
