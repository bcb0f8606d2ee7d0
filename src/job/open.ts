import { join, resolve } from 'node:path';
import { evidenceFolder } from '../evidence/paths.ts';
import type { Repository } from '../git/repository.ts';
import { Children } from '../os/children.ts';
import { sha256Of } from '../os/digest.ts';
import { readIfPresent } from '../os/files.ts';
import type { Io } from '../os/io.ts';
import { parsePolicy } from '../policy/file.ts';
import { judgingKeysIn, type OrgPolicy, tighten } from '../policy/org.ts';
import { defaultPolicy, type Overrides } from '../policy/policy.ts';
import { CannotCheck } from '../text/errors.ts';
import type { Job } from './job.ts';

export interface PolicyChoice {
  /** From the repository root. */
  path: string;
  /** The user named it, so it must exist. */
  isRequired: boolean;
  overrides: Overrides;
  org?: OrgPolicy | undefined;
}

/** A plain job under the policy in the working tree. */
export function openJob(io: Io, repository: Repository, choice: PolicyChoice): Job {
  return jobUnder(io, repository, choice, readIfPresent(resolve(repository.root, choice.path)));
}

/** A plain job under the policy in `bytes`, or under the defaults if there is no policy file. */
export function jobUnder(
  io: Io,
  repository: Repository,
  choice: PolicyChoice,
  bytes: Buffer | undefined,
  label = choice.path,
): Job {
  const { path, isRequired, overrides, org } = choice;
  if (!bytes && isRequired) throw new CannotCheck(`There is no policy file at ${path}. Check the path.`);
  const given = Object.fromEntries(Object.entries(overrides).filter(([, value]) => value !== undefined));
  const own = { ...(bytes ? parsePolicy(bytes, label) : defaultPolicy()), ...given };
  const held = org && tighten(org.keys, bytes ? judgingKeysIn(bytes, label) : {});
  const probes = own.probes.map(({ url, command }) => url ?? command);
  const checks = [...Object.values(own.checks), ...own.artifacts.map(({ check }) => check)];
  for (const command of [own.command, own.setup, own.mutation.focus, ...checks, ...probes])
    io.secrets.addFromCommand(command ?? '');
  for (const folder of new Set(['.', own.directory])) io.secrets.addFromFilesIn(join(repository.root, folder));
  return {
    ...io,
    repository,
    policy: { ...own, ...held?.keys },
    policySource: {
      path,
      sha256: bytes && sha256Of(bytes),
      overridden: Object.keys(given),
      isBinding: false,
      org,
      overruled: held?.overruled,
    },
    folder: join(repository.root, evidenceFolder(own.name)),
    children: new Children(),
    scope: 'whole',
    declared: { fixes: [], accept: [] },
  };
}
