import * as z from 'zod';
import { listRemotes, parseRemoteUrl } from '../git/branches.ts';
import type { Repository } from '../git/repository.ts';
import { askCommand } from '../os/command.ts';
import type { Io } from '../os/io.ts';
import { CannotCheck } from '../text/errors.ts';
import { parseSetting } from '../text/setting.ts';
import type { Connection } from './client.ts';

const GITHUB = 'github.com';
/** An SSH alias such as github-work or github.com-work stands for github.com. */
const ALIAS = /^(?:github[\w-]*|(?:ssh\.|www\.)?github\.com(?:-[\w-]+)?)$/;
const nameSchema = z
  .string()
  .regex(/^(?:[\w-]+\.[\w.-]+(?::\d+)?\/)?[\w.-]+\/[\w.-]+$/, 'expected OWNER/REPO or HOST/OWNER/REPO');

/** Works out which repository on which GitHub this checkout is, and with what token to ask. Also gives its remote. */
export async function connect(
  io: Io,
  repository: Repository,
  flag: string | undefined,
): Promise<Connection & { remote: string }> {
  const { env, signal } = io;
  const remotes = await listRemotes(repository);
  const remote = ['upstream', 'origin', ...remotes.keys()].find((name) => remotes.has(name)) ?? 'origin';
  const hosted = parseRemoteUrl(remotes.get(remote) ?? '');
  const given = flag ?? (env.GH_REPO || env.GITHUB_REPOSITORY || undefined);
  const named = parseSetting('--repo', nameSchema.optional(), given);
  const [repo = hosted?.repo, owner = hosted?.owner, chosenHost = env.GH_HOST] = named?.split('/').reverse() ?? [];
  if (!owner || !repo)
    throw new CannotCheck('No remote tells which GitHub repository this is. Name it with --repo OWNER/REPO.');

  const host = chosenHost || (!hosted?.host || ALIAS.test(hosted.host) ? GITHUB : hosted.host);
  const token = await tokenFor(io, host, Boolean(host === GITHUB || chosenHost || env.GITHUB_API_URL));
  return { apiUrl: env.GITHUB_API_URL || apiUrlOf(host), token, owner, repo, signal, remote };
}

function apiUrlOf(host: string): string {
  return host === GITHUB || host.endsWith('.ghe.com') ? `https://api.${host}` : `https://${host}/api/v3`;
}

/** A token from the environment goes only to a host that the user chose, never to whatever a remote points at. */
async function tokenFor(io: Io, host: string, isChosen: boolean): Promise<string> {
  const { GH_TOKEN, GITHUB_TOKEN } = io.env;
  const fromEnvironment = GH_TOKEN || GITHUB_TOKEN;
  if (isChosen && fromEnvironment) return fromEnvironment;
  const { exitCode, stdout } = await askCommand(['gh', 'auth', 'token', '--hostname', host], io);
  if (exitCode === 0 && stdout.trim()) return stdout.trim();
  const settings = isChosen ? 'GH_TOKEN or GITHUB_TOKEN' : `GH_HOST=${host} and GH_TOKEN`;
  throw new CannotCheck(`There is no token for ${host}. Set ${settings}, or log in with \`gh auth login\`.`);
}
