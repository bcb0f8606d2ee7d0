import { readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { startApi, TOKEN } from './api-server.js';
import { ACTION, scratch, start, withCodes } from './process.js';
import { canned, Project } from './project.js';

const COMMAND_FILES = ['GITHUB_OUTPUT', 'GITHUB_STEP_SUMMARY', 'GITHUB_ENV', 'GITHUB_PATH'];

/** A bare remote, an author's clone, the API, and a runner: all that the Action meets on GitHub. */
export class Hub {
  /** `base` is committed to main. With `change`, PR #7 is opened from the branch `work`. */
  static async create({
    base = canned(),
    change = { 'app.txt': 'two\n' },
    author = Project.create(base),
    prefix,
  } = {}) {
    const hub = new Hub();
    hub.author = author;
    hub.remote = Project.create(null, { name: 'shop.git', init: ['--bare'] });
    hub.remoteUrl = pathToFileURL(hub.remote.dir).href;
    hub.api = await startApi({ prefix, gitRoot: dirname(hub.remote.dir) });
    author.git('remote', 'add', 'origin', hub.remoteUrl);
    author.git('push', 'origin', 'main');
    if (!change) return hub;
    const side = (ref) => ({ ref, sha: author.head, repo: { full_name: 'acme/shop' } });
    hub.pull = {
      number: 7,
      body: null,
      user: { login: 'pr-author' },
      html_url: `${hub.api.url}/acme/shop/pull/7`,
      head: side('work'),
      base: side('main'),
    };
    hub.api.pulls.push(hub.pull);
    author.branch(change);
    return hub.push();
  }

  push() {
    this.author.git('push', '--force', 'origin', 'work', 'work:refs/pull/7/head');
    this.pull.head.sha = this.author.head;
    return this;
  }

  /** The author runs the tests and puts the claim in the body. */
  async claim(...args) {
    this.pull.body = await this.author.claim(...args);
    return this.pull.body;
  }

  /** Someone else's work lands on main. */
  advanceBase(...changes) {
    this.author.git('checkout', 'main');
    for (const files of changes) this.author.commit(files);
    this.author.git('push', 'origin', 'main');
    this.author.git('checkout', 'work');
  }

  review(login, body, { permission = 'write', ...rest } = {}) {
    this.api.permissions[login] = permission;
    this.api.reviews.push({ user: { login }, body, state: 'APPROVED', commit_id: this.pull.head.sha, ...rest });
  }

  /** What actions/checkout leaves: one commit, detached. `merge` is GitHub's test merge. */
  checkout(what = 'merge') {
    let ref = what;
    if (what === 'merge') {
      const { remote } = this;
      const tree = remote.git('merge-tree', '--write-tree', 'main', 'work');
      ref = 'refs/pull/7/merge';
      remote.git('update-ref', ref, remote.git('commit-tree', '-p', 'main', '-p', 'work', '-m', 'Merge', tree));
    }
    const workspace = Project.create(null, { name: 'shop' });
    workspace.git('remote', 'add', 'origin', this.remoteUrl);
    workspace.git('fetch', '--depth=1', 'origin', `+${ref}:refs/remotes/checkout`);
    workspace.git('checkout', '--detach', 'refs/remotes/checkout');
    return workspace;
  }

  /** Starts dist/action.js as a runner does. */
  start(inputs = {}, { event = 'pull_request', payload, workspace, env } = {}) {
    const isPull = event.startsWith('pull_request');
    const checkout = workspace ?? this.checkout(isPull ? 'merge' : 'main');
    const temp = scratch();
    const files = Object.fromEntries(COMMAND_FILES.map((name) => [name, join(temp, name)]));
    for (const path of Object.values(files)) writeFileSync(path, '');
    writeFileSync(join(temp, 'event.json'), JSON.stringify(payload ?? (isPull ? { pull_request: this.pull } : {})));
    const given = Object.entries({ token: TOKEN, ...inputs }).map(([name, value]) => [
      `INPUT_${name.toUpperCase()}`,
      String(value),
    ]);
    const running = start([process.execPath, ACTION], {
      cwd: checkout.dir,
      env: {
        ...Object.fromEntries(given),
        ...files,
        GITHUB_ACTIONS: 'true',
        GITHUB_EVENT_NAME: event,
        GITHUB_EVENT_PATH: join(temp, 'event.json'),
        GITHUB_WORKSPACE: checkout.dir,
        GITHUB_REPOSITORY: 'acme/shop',
        GITHUB_API_URL: this.api.apiUrl,
        GITHUB_SERVER_URL: this.api.url,
        GITHUB_RUN_ID: '99',
        GITHUB_JOB: 'receipt',
        GITHUB_WORKFLOW_REF: 'acme/shop/.github/workflows/receipt.yml@refs/heads/main',
        RUNNER_TEMP: temp,
        NO_COLOR: '1',
        ...env,
      },
    });
    const finished = running.then((result) => {
      const read = (name) => readFileSync(files[name], 'utf8');
      const outputs = Object.fromEntries(
        [...read('GITHUB_OUTPUT').matchAll(/^(.+)<<(\S+)\r?\n(.*?)\r?\n\2/gm)].map(([, name, , value]) => [
          name,
          value,
        ]),
      );
      const commands = workflowCommands(result.stdout + result.stderr);
      const findings = JSON.parse(outputs.findings ?? '[]');
      return {
        ...result,
        ...withCodes({ findings, verdict: outputs.verdict }),
        outputs,
        commands,
        read,
        summary: read('GITHUB_STEP_SUMMARY'),
        workspace: checkout,
      };
    });
    return Object.assign(finished, { child: running.child, printed: running.printed });
  }
}

/** The commands that a runner would act on: `::name::` at the start of a line, and `##[name]` anywhere in one. */
function workflowCommands(output) {
  const commands = [];
  let resume;
  for (const line of output.split(/\r\n?|\n/)) {
    const [, name, properties = '', message] =
      /^\s*::([^\s:]+)(?: (.*?))?::(.*)$/.exec(line) ?? /##\[([^\s\]]+)( [^\]]*)?\](.*)/.exec(line) ?? [];
    if (resume) resume = name === resume ? undefined : resume;
    else if (name === 'stop-commands') resume = message;
    else if (name)
      commands.push({
        name,
        message,
        ...Object.fromEntries(
          properties
            .split(',')
            .filter(Boolean)
            .map((pair) => pair.split('=')),
        ),
      });
  }
  return commands;
}
