import { join } from 'node:path';
import { dependsOn, type Project } from '../runners/project.ts';
import { managerOf } from '../runners/toolchains/node.ts';
import { withAgentsSection } from './agent-guide.ts';
import { AGENT_NAMES, AGENTS, type AgentName, withStopHook } from './agents.ts';
import { PLACEHOLDER } from './second-init.ts';
import { appended, type Content, targetOf } from './write.ts';

const COPILOT_SETUP = '.github/workflows/copilot-setup-steps.yml';

/** The instructions and the stop hooks for these agents, or with `true` for those that the repository shows signs of. */
export function planAgentFiles(
  root: string,
  project: Project,
  named: true | AgentName[],
  action: string,
): { files: Map<string, Content>; todo: string[] } {
  const isDependency = dependsOn(project, 'receipt-check');
  const cli = isDependency ? 'npx --no-install receipt-check' : 'receipt-check';
  const install = isDependency ? `\`${managerOf(project).install}\`` : globalInstallOf(action);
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
    files.set(guide, (now) => (importsOnly ? appended(now, '@AGENTS.md\n') : withAgentsSection(now, cli, install)));
  }
  for (const agent of agents) {
    // Settings that cannot take the hook stop init before it has written anything.
    withStopHook(agent, project.read(agent.settings) ?? '', cli);
    files.set(agent.settings, (now) => withStopHook(agent, now, cli));
  }
  const lacksSetup =
    agents.includes(AGENTS.copilot) && !isDependency && !project.mentions(/receipt-check/, COPILOT_SETUP);
  const setUp = `Copilot's cloud agent starts without receipt-check. In ${COPILOT_SETUP}, add a step that runs ${install}.`;
  return { files, todo: [...agents.flatMap(({ todo }) => todo ?? []), ...(lacksSetup ? [setUp] : [])] };
}

/** The CLI comes from the same place as the Action. An agent would follow the placeholder to a stranger's repository. */
function globalInstallOf(action: string): string {
  const [, repository, ref] = /^([\w-]+\/[\w.-]+)@([\w./-]+)$/.exec(action) ?? [];
  if (!repository || action === PLACEHOLDER)
    return "`npm install --global` on the git URL of the Action that the gate's workflow uses";
  return `\`npm install --global git+https://github.com/${repository}.git#${ref}\``;
}
