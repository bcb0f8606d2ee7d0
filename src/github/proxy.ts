import { HttpClient } from '@actions/http-client';
import { fetch } from 'undici';

const clients = new Map<string, HttpClient>();

/** The proxy that the environment gives for this URL, if any. A client keeps its first proxy, so each host has its own. */
export function proxyFor(url: string): ReturnType<HttpClient['getAgentDispatcher']> {
  const { origin } = new URL(url);
  const client = clients.get(origin) ?? new HttpClient();
  clients.set(origin, client);
  return client.getAgentDispatcher(url);
}

/** Octokit's own fetch chooses once, for github.com or `GITHUB_API_URL`, whichever host it then asks. */
export function fetchByProxySettings(url: string, options: Parameters<typeof fetch>[1]): ReturnType<typeof fetch> {
  const dispatcher = proxyFor(url);
  return fetch(url, { ...options, ...(dispatcher && { dispatcher }) });
}
