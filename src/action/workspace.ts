import { existsSync, realpathSync } from 'node:fs';
import { join, resolve, sep } from 'node:path';
import { findRepository, openRepository, type Repository } from '../git/repository.ts';
import { configVariables } from '../git/run.ts';
import type { PolicyChoice } from '../job/open.ts';
import { pathFrom } from '../os/files.ts';
import { DEFAULT_POLICY_PATH } from '../policy/policy.ts';
import { readOrgPolicy } from './org-policy.ts';
import type { Step } from './step.ts';

/** The checkout and the policy that the inputs choose. A checkout made with `path:` is found through `directory`. */
export async function openWorkspace({
  io,
  context: { serverUrl },
  inputs,
}: Step): Promise<{ repository: Repository; choice: PolicyChoice }> {
  const { command, report, timeout, token, policy, 'org-policy': orgPath } = inputs;
  const workspace = io.cwd;
  let { directory } = inputs;
  const env = withSafeDirectories(io.env, realpathSync(workspace), directory);
  let found = await findRepository({ ...io, env });
  if (!found) {
    const inner =
      directory && existsSync(join(workspace, directory)) ? realpathSync(join(workspace, directory)) : workspace;
    found = await openRepository({ ...io, env, cwd: inner });
    directory = pathFrom(found.root, inner) || undefined;
  }
  return {
    repository: { ...found, access: { serverUrl, token } },
    choice: {
      path: policy,
      isRequired: policy !== DEFAULT_POLICY_PATH,
      overrides: { command, report, directory, timeout },
      org: orgPath === undefined ? undefined : readOrgPolicy(resolve(workspace, orgPath), found.root),
    },
  };
}

/**
 * Lets our own git commands use a workspace that another user owns, as in a container job. actions/checkout allows
 * that only for its own step. The tests' environment is left as it is.
 */
function withSafeDirectories(env: NodeJS.ProcessEnv, workspace: string, directory = '.'): NodeJS.ProcessEnv {
  // Before 2.46 git knows no `/*`, so each folder that could be the checkout is named.
  const steps = directory.split('/');
  const below = steps.map((_, index) => join(workspace, ...steps.slice(0, index + 1)));
  const folders = [...new Set([workspace, ...below, join(workspace, '*')])];
  const config = folders.map((folder): [string, string] => ['safe.directory', folder.replaceAll(sep, '/')]);
  return { ...env, ...configVariables(env, config) };
}
