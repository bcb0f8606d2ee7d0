import { setTimeout as sleep } from 'node:timers/promises';
import { getOctokit } from '@actions/github';
import { retry } from '@octokit/plugin-retry';
import { throttling } from '@octokit/plugin-throttling';
import * as z from 'zod';
import { readUpTo } from '../os/stream.ts';
import { unlessAborted, withinTime } from '../os/waiting.ts';
import { CannotCheck, errorMessage } from '../text/errors.ts';
import { fetchByProxySettings } from './proxy.ts';

export interface Connection {
  apiUrl: string;
  token: string;
  owner: string;
  repo: string;
  signal?: AbortSignal;
}

type Octokit = ReturnType<typeof getOctokit>;
type Hooks = Pick<Octokit, 'hook'>;

const RETRIES = 3;
const REQUEST_TIMEOUT_MS = 30_000;
const DOWNLOAD_TIMEOUT_MS = 120_000;
/** The most that one run waits for rate limits, in all. */
const RATE_LIMIT_BUDGET_SECONDS = 150;
const failureSchema = z.object({
  status: z.number(),
  response: z.object({ headers: z.record(z.string(), z.unknown()) }).optional(),
});

/** The permission that a route takes, by the first pattern that matches it. */
function permissionFor(route: string): string {
  if (route.includes('/graphql')) return 'pull-requests: read, checks: read, statuses: read';
  const scopes = { 'pull-requests': /pulls|comments/, issues: /issues/, statuses: /statuses/, actions: /actions/ };
  const [scope = 'contents'] = Object.entries(scopes).find(([, pattern]) => pattern.test(route)) ?? [];
  return `${scope}: ${route.startsWith('GET') ? 'read' : 'write'}`;
}

export class ApiError extends CannotCheck {
  readonly status: number | undefined;
  /** The token may not do or see this, as opposed to GitHub failing or rate-limiting. */
  readonly isRefusal: boolean;
  readonly isRateLimit: boolean;

  constructor(error: unknown, route: string) {
    const { status, response } = failureSchema.safeParse(error).data ?? {};
    const said = errorMessage(error)
      .replace(/ - https:\S+$/, '')
      .slice(0, 300);
    const isLimit = status === 429 || response?.headers['x-ratelimit-remaining'] === '0' || /rate limit/i.test(said);
    const isRefusal = !isLimit && (status === 403 || status === 404 || /not accessible/.test(said));
    super(`${route} ${response ? `was answered with ${status}` : 'failed'} (${said}).`);
    this.status = status;
    this.isRefusal = isRefusal;
    this.isRateLimit = isLimit;
    this.message += ` ${this.#advice(route)}`;
  }

  /** GitHub failed, so the same request may pass another time. */
  get isServerFault(): boolean {
    return (this.status ?? 0) >= 500;
  }

  #advice(route: string): string {
    if (this.isRefusal)
      return `The token needs \`${permissionFor(route)}\`${this.status === 404 ? ', or there is no such thing' : ''}.`;
    if (this.status === 401) return 'The token is wrong or has expired.';
    return this.isRateLimit ? 'The rate limit is used up. Try again later.' : 'Try again later.';
  }
}

/** What each page of a GraphQL list says of the next. */
export const pageInfoSchema = z.object({ hasNextPage: z.boolean(), endCursor: z.string().nullable() });

/** Octokit's option for a call that makes something new. It is sent once: after a 502 it may well have been made. */
export const ONCE = { request: { retries: 0 } };

/** One repository's API. Faults are retried for a bounded time, and then thrown as an `ApiError`. */
export class GitHub {
  readonly rest: Octokit['rest'];
  readonly paginate: Octokit['paginate'];
  /** The parameters that name the repository. `pages` also asks for the largest pages. */
  readonly repo: { owner: string; repo: string };
  readonly pages: GitHub['repo'] & { per_page: number };
  readonly #graphql: Octokit['graphql'];
  readonly #connection: Connection;

  constructor(connection: Connection) {
    const { apiUrl, token, owner, repo, signal } = connection;
    this.#connection = connection;
    this.repo = { owner, repo };
    this.pages = { owner, repo, per_page: 100 };
    const wait = rateLimitWaiter(signal);
    const quiet = (): void => {};
    const options = {
      baseUrl: apiUrl.replace(/\/$/, ''),
      userAgent: 'receipt-check',
      request: { fetch: fetchByProxySettings },
      // Octokit would log GitHub's words where a runner reads commands.
      log: { debug: quiet, info: quiet, warn: quiet, error: quiet },
      retry: { retries: RETRIES, retryAfterBaseValue: 400 },
      throttle: { onRateLimit: wait, onSecondaryRateLimit: wait, retryAfterBaseValue: 0 },
    };
    const octokit = getOctokit(token, options, withTimeLimit(signal), heedingRetryAfter, retry, throttling);
    octokit.hook.error('request', (error, { method, url }) => {
      signal?.throwIfAborted();
      throw new ApiError(error, `${method} ${url}`);
    });
    // Outermost, so that a signal also cuts short the pause between two attempts.
    if (signal) octokit.hook.wrap('request', (request, options) => unlessAborted(signal, async () => request(options)));
    ({ rest: this.rest, paginate: this.paginate, graphql: this.#graphql } = octokit);
  }

  /** The same API with another signal, to make one last request after the job's own has aborted. */
  under(signal: AbortSignal): GitHub {
    return new GitHub({ ...this.#connection, signal });
  }

  /** Reads a link that the API redirected to, until it is past `most` bytes. That is another host, so it gets no token. */
  async download(link: string, most: number): Promise<Buffer> {
    const { signal } = this.#connection;
    try {
      return await withinTime(DOWNLOAD_TIMEOUT_MS, signal, async (limited) => {
        const { ok, status, body } = await fetchByProxySettings(link, { signal: limited });
        if (ok && body) return readUpTo(body, most);
        await body?.cancel();
        throw new Error(`it was answered with ${status}`);
      });
    } catch (error) {
      signal?.throwIfAborted();
      // The link is left out: it is a credential.
      throw new CannotCheck(`The download failed (${errorMessage(error).replaceAll(link, 'the link')}).`);
    }
  }

  /** GraphQL has no types here, so its replies are parsed. */
  async query<T>(query: string, variables: Record<string, unknown>, reply: z.ZodType<T>): Promise<T> {
    try {
      return reply.parse(await this.#graphql(query, variables));
    } catch (error) {
      if (error instanceof CannotCheck) throw error;
      throw new ApiError(error instanceof z.ZodError ? z.prettifyError(error) : error, 'POST /graphql');
    }
  }
}

/** Says whether to try again, once it has waited. The plugin's own timer would keep the process alive after a signal. */
function rateLimitWaiter(signal: AbortSignal | undefined) {
  let budget = RATE_LIMIT_BUDGET_SECONDS;
  return async (seconds: number, _options: unknown, _octokit: unknown, retries: number): Promise<boolean> => {
    if (retries >= RETRIES || seconds > budget) return false;
    budget -= seconds;
    return sleep(seconds * 1000, true, { signal }).catch(() => false);
  };
}

/** A plugin that gives each attempt its own time limit, around whatever fetch the proxy settings chose. */
function withTimeLimit(signal: AbortSignal | undefined): (octokit: Hooks) => void {
  return (octokit) =>
    octokit.hook.wrap('request', (request, options) =>
      withinTime(REQUEST_TIMEOUT_MS, signal, async (limited) => {
        options.request.signal = limited;
        return request(options);
      }),
    );
}

/**
 * Leaves a reply that says how long to wait to the throttling plugin, which knows a secondary limit only by its
 * wording. The retry plugin would try again at once, which GitHub penalises.
 */
function heedingRetryAfter(octokit: Hooks): void {
  octokit.hook.error('request', (error, options) => {
    const { status, response } = failureSchema.safeParse(error).data ?? {};
    if (status !== 403 && status !== 429) throw error;
    const headers = response?.headers ?? {};
    if (headers['retry-after'] && !/secondary rate/i.test(error.message))
      error.message = `secondary rate limit: ${error.message}`;
    if (headers['x-ratelimit-remaining'] === '0' || /secondary rate/i.test(error.message)) options.request.retries = 0;
    throw error;
  });
}

/** Gives undefined where the token may not see something. Any other fault is still thrown. */
export async function unlessRefused<T>(request: Promise<T>): Promise<T | undefined> {
  try {
    return await request;
  } catch (error) {
    if (error instanceof ApiError && error.isRefusal) return undefined;
    throw error;
  }
}
