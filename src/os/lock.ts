import { linkSync, mkdirSync, readlinkSync, utimes, writeFileSync } from 'node:fs';
import { hostname } from 'node:os';
import { dirname } from 'node:path';
import { CannotCheck, errorCode } from '../text/errors.ts';
import { entryAt, ifPresent, readIfPresent, remove } from './files.ts';

const HEARTBEAT_MS = 10_000;
/** How long a lock from another machine or container must go untouched before it counts as dead. */
const SILENT_MS = 10 * 60_000;

/** Takes the lock at `path`, or says who has it. A lock whose process has died is taken over. Returns the release. */
export function takeLock(path: string): () => void {
  mkdirSync(dirname(path), { recursive: true });
  const own = `${process.pid} ${hostname()}\n${pidNamespace()}`;
  for (let attempt = 0; attempt < 3; attempt++) {
    if (create(path, own)) {
      const heartbeat = setInterval(() => utimes(path, new Date(), new Date(), () => {}), HEARTBEAT_MS).unref();
      return () => {
        clearInterval(heartbeat);
        remove(path);
      };
    }
    const holder = readIfPresent(path)?.toString();
    if (holder !== undefined && mayBeAlive(holder, path)) break;
    if (readIfPresent(path)?.toString() === holder) remove(path);
  }
  const [pid, host] = readIfPresent(path)?.toString().split(/\s/) ?? [];
  throw new CannotCheck(
    `Another receipt-check (process ${pid} on ${host}) is running in this checkout. Wait for it to end, or use a second ` +
      `worktree. If none is running, delete ${path}.`,
  );
}

/** Whether another live process holds the lock at `path`. */
export function isLocked(path: string): boolean {
  return mayBeAlive(readIfPresent(path)?.toString() ?? '', path);
}

/** Containers may share a host name, and still not see each other's processes. */
function pidNamespace(): string {
  return ifPresent(() => readlinkSync('/proc/self/ns/pid')) ?? '';
}

function create(path: string, content: string): boolean {
  const draft = `${path}.${process.pid}`;
  try {
    writeFileSync(draft, content);
    try {
      // A link appears whole, so nobody can read a lock that is still empty and take it for a dead one.
      linkSync(draft, path);
    } catch (error) {
      if (errorCode(error) === 'EEXIST') throw error;
      writeFileSync(path, content, { flag: 'wx' });
    }
    return true;
  } catch (error) {
    if (errorCode(error) === 'EEXIST') return false;
    throw error;
  } finally {
    remove(draft);
  }
}

function mayBeAlive(holder: string, path: string): boolean {
  const [, pid, host, namespace = pidNamespace()] = /^([1-9]\d*) (.*)(?:\n(.*))?$/.exec(holder) ?? [];
  if (!pid) return false;
  if (host !== hostname() || namespace !== pidNamespace())
    return Date.now() - (entryAt(path)?.mtimeMs ?? 0) < SILENT_MS;
  if (Number(pid) === process.pid) return false;
  // A killed process that nobody has waited for still answers a signal.
  if (/\) Z /.test(readIfPresent(`/proc/${pid}/stat`)?.toString() ?? '')) return false;
  try {
    return process.kill(Number(pid), 0);
  } catch (error) {
    return errorCode(error) === 'EPERM';
  }
}
