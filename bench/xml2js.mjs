// The yardstick: parses each file in a folder whole, as report actions built on xml2js do, and does nothing more.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseStringPromise } from 'xml2js';

const [folder] = process.argv.slice(2);
for (const name of readdirSync(folder)) await parseStringPromise(readFileSync(join(folder, name), 'utf8'));
