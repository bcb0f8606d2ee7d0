import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { ProbeReading } from '../evidence/readings.ts';
import { commandOptions, type Job } from '../job/job.ts';
import { failureOf, runCommand } from '../os/command.ts';
import { digestFile } from '../os/digest.ts';
import type { Probe } from '../policy/readback.ts';
import { hideInLog } from '../secrets/output.ts';
import { type Answer, fetchAnswer, TOO_LARGE } from './http.ts';
import { READBACK_LIMITS } from './limits.ts';
import { phrasesOf, unmetByAnswer } from './rules.ts';

const DEFAULT_TIMEOUT_MS = 30_000;
const LONGEST_PAUSE_MS = 5000;

export async function askProbes(job: Job): Promise<ProbeReading[]> {
  const readings: ProbeReading[] = [];
  for (const [entry, probe] of job.policy.probes.entries()) readings.push(await ask(job, probe, entry));
  return readings;
}

/** Asks again and again, while the answer falls short and the probe has `within` left. */
async function ask(job: Job, probe: Probe, entry: number): Promise<ProbeReading> {
  const target = probe.url ?? probe.command ?? '';
  job.log.step(`Probing ${target}`);
  const deadline = Date.now() + (probe.within ?? 0);
  for (let attempts = 1; ; attempts++) {
    const reading = { entry, target, attempts, ...(await askOnce(job, probe)) };
    const left = deadline - Date.now();
    if (left <= 0 || unmetByAnswer(probe, reading).length === 0) return reading;
    await sleep(Math.min(left, 250 * attempts, LONGEST_PAUSE_MS));
    job.signal.throwIfAborted();
  }
}

async function askOnce(job: Job, probe: Probe): Promise<Omit<ProbeReading, 'entry' | 'target' | 'attempts'>> {
  const timeoutMs = probe.timeout ?? DEFAULT_TIMEOUT_MS;
  const answer = probe.url
    ? await fetchAnswer(probe.url, timeoutMs, job.signal)
    : await commandAnswer(job, probe.command ?? '', timeoutMs);
  if ('failure' in answer) return answer;
  const { bytes, contentType, ...rest } = answer;
  const { inspectAnswer } = await import('./content/inspect.ts');
  const content = await inspectAnswer(bytes, contentType, {
    phrases: phrasesOf(probe),
    hide: (text) => hideInLog(job.secrets, text),
  });
  const sameAs = probe['same-as'] && {
    sameAsSha256: digestFile(join(job.repository.root, probe['same-as']))?.sha256 ?? null,
  };
  return { ...rest, content, ...sameAs };
}

async function commandAnswer(job: Job, command: string, timeoutMs: number): Promise<Answer> {
  const pieces: Buffer[] = [];
  let size = 0;
  const overflow = new AbortController();
  const stdout = (bytes: Buffer): void => {
    size += bytes.length;
    if (size > READBACK_LIMITS.probeBytes) overflow.abort();
    else pieces.push(bytes);
  };
  try {
    const signal = AbortSignal.any([job.signal, overflow.signal]);
    const failure = failureOf(await runCommand(command, { ...commandOptions(job), timeoutMs, stdout, signal }));
    return failure ? { failure: `the command ${failure}` } : { bytes: Buffer.concat(pieces), contentType: '' };
  } catch (error) {
    if (overflow.signal.aborted && !job.signal.aborted) return TOO_LARGE;
    throw error;
  }
}
