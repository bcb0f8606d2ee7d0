import { cmake } from './cmake.ts';
import { dotnet } from './dotnet.ts';
import { go } from './go.ts';
import { jvm } from './jvm.ts';
import { deno, node } from './node.ts';
import { php } from './php.ts';
import { python } from './python.ts';
import { ruby } from './ruby.ts';
import type { Ecosystem, Runner } from './runner.ts';
import { rust } from './rust.ts';

/** Python and JavaScript come late, because many projects in other languages have a test or two in them. */
const ECOSYSTEMS: Ecosystem[] = [go, rust, jvm, dotnet, ruby, php, cmake, deno, node, python];

export const RUNNERS: Runner[] = ECOSYSTEMS.flatMap(({ runners }) => runners);

export function ecosystemOf(runner: Runner): Ecosystem | undefined {
  return ECOSYSTEMS.find(({ runners }) => runners.includes(runner));
}
