import { expect, onTestFinished, test, vi } from 'vitest';
import { openRepository } from '../../src/git/repository.ts';
import { connect } from '../../src/github/connect.ts';
import { proxyFor } from '../../src/github/proxy.ts';
import { BASE_ENV } from '../support/process.js';
import { Project } from '../support/project.js';

test.each([
  ['a host in GH_REPO', 'git@github.com:x/y.git', { GH_REPO: 'git.test/acme/shop' }, 'https://git.test/api/v3'],
  ['github.com in GH_REPO', 'git@git.test:x/y.git', { GH_REPO: 'github.com/acme/shop' }, 'https://api.github.com'],
  ["a sandbox's git proxy", 'http://agent@127.0.0.1:9/git/acme/shop', {}, 'https://api.github.com'],
])('the repository is found from %s', async (_, remote, env, apiUrl) => {
  const project = Project.create(null);
  project.git('remote', 'add', 'origin', remote);
  // This only works out the address. Nothing is sent to it.
  const settings = { ...BASE_ENV, GITHUB_API_URL: '', GH_TOKEN: 't', ...env };
  const io = { cwd: project.dir, env: settings, signal: new AbortController().signal };
  expect(await connect(io, await openRepository(io))).toMatchObject({
    apiUrl,
    owner: 'acme',
    repo: 'shop',
    token: 't',
  });
});

test('NO_PROXY counts for the host that is asked', () => {
  onTestFinished(() => vi.unstubAllEnvs());
  vi.stubEnv('https_proxy', 'http://127.0.0.1:9');
  vi.stubEnv('no_proxy', 'git.test');
  expect(proxyFor('https://storage.test/zip')).toBeDefined();
  expect(proxyFor('https://git.test/api/v3')).toBeUndefined();
});
