// Runs a workflow under act, with the built Action, the API server, and small stand-ins for GitHub's own actions.
import { cpSync, readdirSync } from 'node:fs';
import { networkInterfaces } from 'node:os';
import { join } from 'node:path';
import { stringify } from 'yaml';
import { TOKEN } from './api-server.js';
import { filesIn } from './hub.js';
import { BASE_ENV, DIST, ROOT, scratch, start } from './process.js';
import { Project } from './project.js';

// act opens a socket to a public address as it starts. `npm run test:workflows` gives it nowhere to go.
if (Object.keys(networkInterfaces()).join() !== 'lo')
  throw new Error('Run this only through `npm run test:workflows`.');

const INPUT = /<(\w+)>/g;

/** An action that is one script, in which `<name>` stands for an input. */
function composite(script) {
  const inputs = Object.fromEntries([...script.matchAll(INPUT)].map(([, name]) => [name, {}]));
  const run = script.replace(INPUT, (_, name) => `\${{ inputs.${name} }}`);
  return stringify({ inputs, runs: { using: 'composite', steps: [{ shell: 'bash', run }] } });
}

const STAND_INS = {
  // It leaves one commit and no credentials, so the Action must fetch the base with its own token.
  'actions/checkout@v7': composite(`
    ref='<ref>'
    git init --quiet
    git remote add origin "$GITHUB_SERVER_URL/acme/shop.git"
    git -c 'http.extraHeader=Authorization: basic ${btoa(`x-access-token:${TOKEN}`)}' \\
      fetch --quiet --depth=1 origin "\${ref:-$GITHUB_SHA}"
    git checkout --quiet --detach FETCH_HEAD`),
  'actions/setup-node@v6': composite('node --version'),
  'actions/upload-artifact@v7': composite('cp -r "<path>" "$ARTIFACTS/<name>"'),
  'actions/download-artifact@v8': composite('mkdir -p "<path>" && cp -r "$ARTIFACTS"/<pattern> "<path>"'),
};

const pairs = (values) => Object.entries(values).map((pair) => pair.join('='));

/**
 * `checkout` is the commit that the event is for, as `Hub.checkout` takes it. Afterwards the API lists the run and its
 * artifacts. `commands(name, job)` gives the workflow commands that the steps printed.
 */
export async function act(hub, { workflow, event, payload, checkout }) {
  // Jobs that act runs at once sometimes take each other's terminal, and a step then cannot start.
  const oneAtATime = workflow.replace(/^( +)matrix:/gm, '$1max-parallel: 1\n$&');
  const folder = new Project(scratch()).write({ 'receipt.yml': oneAtATime, 'event.json': JSON.stringify(payload) });
  for (const [name, action] of Object.entries(STAND_INS)) folder.write({ [`${name}/action.yml`]: action });
  cpSync(DIST, folder.path('OWNER/receipt-check@v1/dist'), { recursive: true });
  cpSync(join(ROOT, 'action.yml'), folder.path('OWNER/receipt-check@v1/action.yml'));
  const environment = {
    PATH: `${join(ROOT, '.tools/conda/bin')}:/usr/bin:/bin`,
    HOME: folder.dir,
    ACT_DISABLE_VERSION_CHECK: 1,
  };
  const { url } = hub.api;
  const commit = hub.checkout(checkout);
  const inJob = {
    GITHUB_API_URL: url,
    GITHUB_SERVER_URL: url,
    GITHUB_GRAPHQL_URL: `${url}/graphql`,
    GITHUB_REPOSITORY: 'acme/shop',
    GITHUB_WORKFLOW_REF: 'acme/shop/.github/workflows/receipt.yml@refs/heads/main',
    SHA_REF: commit.head,
    GIT_CONFIG_GLOBAL: BASE_ENV.GIT_CONFIG_GLOBAL,
    ARTIFACTS: scratch(),
    RUNNER_ENVIRONMENT: 'github-hosted',
    npm_config_offline: true,
  };
  const actions = [...Object.keys(STAND_INS), 'OWNER/receipt-check@v1'];
  const { code, stdout } = await start([
    ...['env', '-i', ...pairs(environment), 'act', event, '--json'],
    ...['-C', commit.dir, '-W', folder.path('receipt.yml'), '-e', folder.path('event.json')],
    ...['-P', 'ubuntu-latest=-self-hosted', '--action-offline-mode', '--no-cache-server', '--no-skip-checkout'],
    ...['--cache-server-addr', '127.0.0.1', '--artifact-server-addr', '127.0.0.1', '-s', `GITHUB_TOKEN=${TOKEN}`],
    ...actions.flatMap((name) => ['--local-repository', `${name}=${folder.path(name)}`]),
    ...pairs(inJob).flatMap((pair) => ['--env', pair]),
  ]);
  const lines = stdout
    .split('\n')
    .filter((line) => line.startsWith('{'))
    .map((line) => JSON.parse(line));
  const names = readdirSync(inJob.ARTIFACTS).sort();
  const artifacts = names.map((name) => filesIn(join(inJob.ARTIFACTS, name)));
  const run = hub.addRun(event);
  for (const [index, name] of names.entries()) hub.upload(run, artifacts[index], { name });
  const commands = (name, job = 'receipt') => lines.filter(({ command, jobID }) => command === name && jobID === job);
  return {
    code,
    artifacts,
    commands,
    output: (name) => commands('set-output').find((line) => line.name === name)?.arg,
    log: lines.map(({ job, msg }) => `${job} ${msg.trimEnd()}`).join('\n'),
  };
}
