import { join, posix } from 'node:path';
import { getNodeValue } from 'jsonc-parser';
import { parse as parseToml, TomlError } from 'smol-toml';
import * as z from 'zod';
import { askCommand } from '../os/command.ts';
import { entryAt, readIfPresent } from '../os/files.ts';
import { findFiles } from '../os/find.ts';
import type { Io } from '../os/io.ts';
import { decodeText } from '../text/encoding.ts';
import { memoized } from '../text/memoized.ts';
import { doesNotParse, jsonTreeOf } from './json.ts';

/** The project in one folder, as far as detection needs it. */
export interface Project {
  /** From the repository root, which is `.`. */
  directory: string;
  /** A file's text, or undefined if there is none. */
  read(path: string): string | undefined;
  /** A JSON file's value, or undefined if there is none. One that does not parse is an error. */
  json(path: string): unknown;
  /** The same for TOML, and empty if there is none. */
  toml(path: string): Record<string, unknown>;
  /** The project's own files that match one of the globs. */
  find(...globs: string[]): string[];
  has(...globs: string[]): boolean;
  /** The mode of a file or a folder, even one that is not the project's own. Undefined if there is none. */
  modeOf(path: string): number | undefined;
  /** Whether a file that matches holds this text. */
  mentions(pattern: RegExp, ...globs: string[]): boolean;
  /** The first of these ways to start a program that works on this machine. */
  firstThatStarts(...commands: string[]): Promise<string | undefined>;
  /** The same object for the same folder. */
  within(directory: string): Project;
  /** This folder and each one above it, up to the repository root. */
  upwards(): Project[];
}

const NOT_ITS_OWN = /(?:^|\/)(?:\.?venv|\.[tn]ox|site-packages|vendor)\//;

/** It remembers its searches, so make a new one after files are written. */
export function projectAt(io: Io, root: string, directory = '.'): Project {
  const at = memoized((folder: string): Project => openFolder(io, root, folder, at));
  return at(plain(directory));
}

const plain = (path: string): string => posix.join(path, '.').replace(/\/$/, '');

function openFolder(io: Io, root: string, directory: string, at: (directory: string) => Project): Project {
  const folder = join(root, directory);
  const read = (path: string): string | undefined => {
    const bytes = readIfPresent(join(folder, path));
    return bytes && decodeText(bytes);
  };
  const search = memoized((globs: string) =>
    findFiles(folder, '.', globs.split('\0')).filter((path) => !NOT_ITS_OWN.test(path)),
  );
  const find = (...globs: string[]): string[] => (globs.length > 0 ? search(globs.join('\0')) : []);
  return {
    directory,
    read,
    json(path) {
      const text = read(path);
      const lenient = /^(?:deno|turbo|nx|project|lerna)\.json$/.test(path);
      return text === undefined ? undefined : getNodeValue(jsonTreeOf(posix.join(directory, path), text, { lenient }));
    },
    toml(path) {
      try {
        return parseToml(read(path) ?? '', { integersAsBigInt: true });
      } catch (error) {
        if (!(error instanceof TomlError)) throw error;
        throw doesNotParse(posix.join(directory, path), error.line, 'it is not TOML');
      }
    },
    find,
    has: (...globs) => find(...globs).length > 0,
    modeOf: (path) => entryAt(join(folder, path))?.mode,
    mentions: (pattern, ...globs) => find(...globs).some((path) => pattern.test(read(path) ?? '')),
    async firstThatStarts(...commands) {
      const options = { cwd: folder, env: { ...io.env, PYTHONDONTWRITEBYTECODE: '1' }, signal: io.signal };
      for (const start of commands) if ((await askCommand(`${start} --version`, options)).exitCode === 0) return start;
      return undefined;
    },
    within: (inner) => at(plain(posix.join(directory, inner))),
    upwards: () => [at(directory), ...(directory === '.' ? [] : at(posix.dirname(directory)).upwards())],
  };
}

const texts = z.record(z.string(), z.string()).catch({});
const manifestSchema = z.object({
  name: z.string().catch(''),
  scripts: texts,
  dependencies: texts,
  devDependencies: texts,
  packageManager: z.string().catch(''),
});

/** Its package.json, which is empty if there is none. */
export function manifestOf(project: Project, path = 'package.json'): z.output<typeof manifestSchema> {
  return manifestSchema.parse({ ...Object(project.json(path)) });
}

export function dependsOn(project: Project, name: string): boolean {
  const { dependencies, devDependencies } = manifestOf(project);
  return name in dependencies || name in devDependencies;
}
