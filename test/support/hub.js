import { createHash } from 'node:crypto';
import { appendFileSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { zipSync } from 'fflate';
import { startApi, TOKEN } from './api-server.js';
import { canned, Project } from './project.js';
import { startStep } from './runner.js';

const REPOSITORY = { id: 1 };

export function filesIn(folder) {
  const names = readdirSync(folder, { recursive: true }).filter((name) => statSync(join(folder, name)).isFile());
  return Object.fromEntries(names.map((name) => [name.replaceAll('\\', '/'), readFileSync(join(folder, name))]));
}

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
    hub.#addRemote(author);
    if (!change) {
      author.git('push', 'origin', 'main');
      return hub;
    }
    const sha = author.head;
    const side = (ref) => ({ ref, sha, repo: { ...REPOSITORY, full_name: 'acme/shop' } });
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
    return hub.push('main');
  }

  #addRemote(clone) {
    const section = `[remote "origin"]\nurl = ${this.remoteUrl}\nfetch = +refs/heads/*:refs/remotes/origin/*\n`;
    appendFileSync(clone.path('.git/config'), section);
  }

  push(...others) {
    this.author.git('push', '--force', 'origin', 'work', 'work:refs/pull/7/head', ...others);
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

  /** A finished run of the gate's workflow: for `push` at the PR's base, and otherwise at its head. */
  addRun(event, rest = {}) {
    const { sha, ref } = event === 'push' ? this.pull.base : this.pull.head;
    this.api.runs.push({
      id: this.api.runs.length + 1,
      path: '.github/workflows/receipt.yml',
      event,
      status: 'completed',
      conclusion: 'success',
      head_sha: sha,
      head_branch: ref,
      repository: REPOSITORY,
      head_repository: REPOSITORY,
      ...rest,
    });
    return this.api.runs.at(-1);
  }

  /** What actions/upload-artifact does. `listed` changes what the API says about it. */
  upload(run, files, listed = {}) {
    const zip = zipSync(files);
    const digest = `sha256:${createHash('sha256').update(zip).digest('hex')}`;
    const id = this.api.artifacts.length + 1;
    const usual = { id, name: 'receipt', size_in_bytes: zip.length, expired: false, digest };
    this.api.artifacts.push({ run: run.id, zip, listed: { ...usual, workflow_run: { id: run.id }, ...listed } });
    return this.api.artifacts.at(-1);
  }

  /** Runs the Action on this event, and uploads its evidence. Gives the files. */
  async runAndUpload(event, inputs) {
    const files = filesIn((await this.start(inputs, { event })).workspace.path('.receipt'));
    this.upload(this.addRun(event), files);
    return files;
  }

  /** Starts the Action as an edit of the PR's body does. */
  edited(inputs, options) {
    return this.start(inputs, { payload: { action: 'edited', pull_request: this.pull }, ...options });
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
    this.#addRemote(workspace);
    workspace.git('fetch', '--depth=1', 'origin', `+${ref}:refs/remotes/checkout`);
    workspace.git('checkout', '--detach', 'refs/remotes/checkout');
    return workspace;
  }

  /** Starts the Action as a runner does. */
  start(inputs = {}, { event = 'pull_request', payload, workspace, env, built } = {}) {
    const isPull = event.startsWith('pull_request');
    const checkout = workspace ?? this.checkout(isPull ? 'merge' : 'main');
    const running = startStep({ token: TOKEN, ...inputs }, payload ?? (isPull ? { pull_request: this.pull } : {}), {
      built,
      cwd: checkout.dir,
      env: {
        GITHUB_EVENT_NAME: event,
        GITHUB_REPOSITORY: 'acme/shop',
        GITHUB_API_URL: this.api.apiUrl,
        GITHUB_SERVER_URL: this.api.url,
        GITHUB_RUN_ID: '99',
        GITHUB_JOB: 'receipt',
        GITHUB_WORKFLOW_REF: 'acme/shop/.github/workflows/receipt.yml@refs/heads/main',
        ...env,
      },
    });
    const finished = running.then((result) => ({ ...result, workspace: checkout }));
    return Object.assign(finished, { child: running.child, printed: running.printed });
  }
}
