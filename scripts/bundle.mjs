// Builds dist/ and policy.schema.json.
//   --check     writes nothing, and fails if the files on disk are not what the source builds
//   --out DIR   writes the files of dist/ into DIR, and nothing else
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { buildDist } from './bundle/dist.mjs';
import { buildPolicySchema } from './bundle/policy-schema.mjs';
import { ROOT } from './bundle/root.mjs';

const { values: flags } = parseArgs({ options: { check: { type: 'boolean' }, out: { type: 'string' } } });
if (flags.check && flags.out !== undefined) throw new Error('Give --check or --out, not both.');

const DIST = join(ROOT, 'dist');
const dist = await buildDist();
if (flags.out !== undefined) {
  write(flags.out, dist);
} else {
  const files = new Map([...dist].map(([name, content]) => [`dist/${name}`, content]));
  files.set('policy.schema.json', await buildPolicySchema());
  if (flags.check) {
    check(files);
  } else {
    rmSync(DIST, { recursive: true, force: true });
    write(ROOT, files);
  }
}

function write(folder, files) {
  for (const [path, content] of files) {
    mkdirSync(join(folder, path, '..'), { recursive: true });
    writeFileSync(join(folder, path), content, {
      mode: typeof content === 'string' && content.startsWith('#!') ? 0o755 : 0o644,
    });
  }
}

function check(files) {
  const onDisk = existsSync(DIST) ? readdirSync(DIST).map((name) => `dist/${name}`) : [];
  const isCurrent = (path) =>
    files.has(path) &&
    existsSync(join(ROOT, path)) &&
    readFileSync(join(ROOT, path)).equals(Buffer.from(files.get(path)));
  const stale = [...new Set([...files.keys(), ...onDisk])].filter((path) => !isCurrent(path));
  if (stale.length === 0) {
    console.log(`All ${files.size} built files are what the source builds.`);
  } else {
    console.error(`Not what the source builds: ${stale.join(', ')}\nRun \`npm run bundle\` and commit the result.`);
    process.exitCode = 1;
  }
}
