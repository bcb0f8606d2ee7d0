import { join } from 'node:path';
import { dependsOn, type Project } from '../runners/project.ts';
import { AGENT_NAMES, AGENTS, type AgentName, withStopHook } from './agents.ts';
import { withAgentsSection } from './starter-files.ts';
import { appended, type Content, targetOf } from './write.ts';

/** The instructions and the stop hooks for these agents, or with `true` for those that the repository shows signs of. */
export function planAgentFiles(
  root: string,
  project: Project,
  named: true | AgentName[],
): { files: Map<string, Content>; todo: string[] } {
  const cli = dependsOn(project, 'receipt-check') ? 'npx --no-install receipt-check' : 'receipt-check';
  const inUse = AGENT_NAMES.filter((name) => project.has(...AGENTS[name].signs));
  const agents = (named === true ? (inUse.length > 0 ? inUse : AGENT_NAMES) : named).map((name) => AGENTS[name]);
  const files = new Map<string, Content>();
  // Cloud agents that have no hook read AGENTS.md, so it is always written.
  for (const guide of new Set(['AGENTS.md', ...agents.map((agent) => agent.guide)])) {
    const text = project.read(guide);
    const isLinked = [...files.keys()].some((other) => targetOf(join(root, other)) === targetOf(join(root, guide)));
    if (isLinked || (guide !== 'AGENTS.md' && /^@(?:\.\/)?AGENTS\.md\s*$/m.test(text ?? ''))) continue;
    // A new CLAUDE.md would stop Claude Code from reading AGENTS.md, unless it imports it.
    const importsOnly = text === undefined && guide === 'CLAUDE.md';
    files.set(guide, (now) => (importsOnly ? appended(now, '@AGENTS.md\n') : withAgentsSection(now, cli)));
  }
  for (const agent of agents) {
    // Settings that cannot take the hook stop init before it has written anything.
    withStopHook(agent, project.read(agent.settings) ?? '', cli);
    files.set(agent.settings, (now) => withStopHook(agent, now, cli));
  }
  return { files, todo: agents.flatMap(({ todo }) => todo ?? []) };
}
