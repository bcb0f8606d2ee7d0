// An entry for the bundle's tests: runs a shell command, and then parses a file of each name that it is given.
import { execSync } from 'node:child_process';
import { parseSource } from '../../src/languages/source.ts';
import { holdGrammars } from '../../src/syntax/grammars.ts';
import { parse } from '../../src/syntax/parse.ts';

const [command, ...paths] = process.argv.slice(2);
if (process.env.HOLD) holdGrammars();
execSync(command);
for (const path of paths) console.log((await parseSource(path, Buffer.from('\n'))).language.name);
console.log((await parse('bash', 'true')).root.type);
