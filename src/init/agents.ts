import { findNodeAtLocation, getNodeValue } from 'jsonc-parser';
import { callsOurHook, OWN_HOOK_FILES } from '../hook/protocols.ts';
import { jsonTreeOf } from '../runners/json.ts';
import { CannotCheck } from '../text/errors.ts';
import { formatJson } from '../text/json.ts';
import { withMore } from './json.ts';

export const AGENT_NAMES = ['claude', 'codex', 'gemini', 'copilot', 'cursor'] as const;
export type AgentName = (typeof AGENT_NAMES)[number];

/** The agents' own defaults run from 30 seconds to ten minutes, and a whole job of Copilot's has 59 minutes at most. */
const TIMEOUT_SECONDS = 1800;

export interface Agent {
  /** Files that show the agent is in use here. */
  signs: string[];
  /** The file that it reads its instructions from. */
  guide: string;
  settings: string;
  /** What follows `receipt-check hook`. */
  flags: string;
  /** What its user has to do besides. */
  todo?: string;
  event: string;
  entry(command: string): object;
  /** What a new settings file starts with. */
  blank?: object;
}

const grouped = (timeout: number) => (command: string) => ({ hooks: [{ type: 'command', command, timeout }] });

export const AGENTS: Record<AgentName, Agent> = {
  claude: {
    signs: ['CLAUDE.md', '.claude/*'],
    guide: 'CLAUDE.md',
    flags: ' --agent claude',
    settings: '.claude/settings.json',
    event: 'Stop',
    entry: grouped(TIMEOUT_SECONDS),
  },
  codex: {
    signs: ['.codex/*'],
    guide: 'AGENTS.md',
    // A change to its command would end the user's trust in the hook, and its input tells it apart.
    flags: '',
    todo: "Trust the hook in Codex, which runs none of a repository's hooks until you have.",
    settings: '.codex/hooks.json',
    event: 'Stop',
    entry: grouped(TIMEOUT_SECONDS),
  },
  gemini: {
    signs: ['GEMINI.md', '.gemini/*'],
    guide: 'GEMINI.md',
    // It would take the shell's "not found" for a block, at every stop. This reads the same in sh and PowerShell.
    flags: ' --agent gemini; exit 0',
    settings: '.gemini/settings.json',
    event: 'AfterAgent',
    entry: grouped(TIMEOUT_SECONDS * 1000),
  },
  copilot: {
    signs: ['.github/copilot-instructions.md', '.github/hooks/*'],
    guide: 'AGENTS.md',
    flags: ' --agent copilot',
    settings: OWN_HOOK_FILES.copilot,
    event: 'agentStop',
    entry: (command) => ({ type: 'command', bash: command, powershell: command, timeoutSec: TIMEOUT_SECONDS }),
    blank: { version: 1 },
  },
  cursor: {
    signs: ['.cursor/**', '.cursorrules'],
    guide: 'AGENTS.md',
    flags: ' --agent cursor',
    settings: OWN_HOOK_FILES.cursor,
    event: 'stop',
    entry: (command) => ({ command, timeout: TIMEOUT_SECONDS }),
    blank: { version: 1 },
  },
};

/** The agent's settings with the stop hook added. */
export function withStopHook(agent: Agent, text: string, cli: string): string {
  const command = `${cli} hook${agent.flags}`;
  const entries = [agent.entry(command)];
  const hooks = { [agent.event]: entries };
  if (!text.trim()) return formatJson({ ...agent.blank, hooks });
  const root = jsonTreeOf(agent.settings, text, { lenient: true });
  const [table, list] = [['hooks'], ['hooks', agent.event]].map((path) => findNodeAtLocation(root, path));
  if (root.type !== 'object' || (table && table.type !== 'object') || (list && list.type !== 'array'))
    throw new CannotCheck(
      `${agent.settings} is not JSON of the usual shape, so nothing was written. Repair it, or add a ${agent.event} hook for \`${command}\` yourself.`,
    );
  if (!list) return table ? withMore(text, table, hooks) : withMore(text, root, { hooks });
  return callsOurHook(JSON.stringify(getNodeValue(list))) ? text : withMore(text, list, entries);
}
