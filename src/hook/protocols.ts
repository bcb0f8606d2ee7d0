/** How each agent calls a stop hook, and how it wants to be answered. No one reply suits them all. */
import * as z from 'zod';

export const PROTOCOL_NAMES = ['claude', 'codex', 'gemini', 'copilot', 'vscode', 'cursor'] as const;
export type ProtocolName = (typeof PROTOCOL_NAMES)[number];

const text = z.string().optional().catch(undefined);
export const stopSchema = z.object({
  cwd: text,
  workspace_roots: z.array(z.string()).optional().catch(undefined),
  session_id: text,
  sessionId: text,
  conversation_id: text,
  transcript_path: text,
  hook_event_name: text,
  turn_id: z.unknown().optional(),
  timestamp: z.unknown().optional(),
  /** Cursor's, which also stops on an error or an interrupt. */
  status: text,
  /** Claude Code's, which also stops with a plan, or to wait for a subagent or a command. */
  permission_mode: text,
  background_tasks: z.array(z.unknown()).optional().catch(undefined),
});
export type Stop = z.output<typeof stopSchema>;

export function protocolOf(stop: Stop): ProtocolName {
  if (stop.turn_id !== undefined) return 'codex';
  if (stop.conversation_id !== undefined) return 'cursor';
  if (stop.hook_event_name === 'AfterAgent') return 'gemini';
  // VS Code and Copilot CLI cannot be told apart, and get the same reply.
  return stop.timestamp === undefined ? 'claude' : 'copilot';
}

/** The agent does not say that it is done: it was interrupted, or has only made a plan. */
export function isPause(protocol: ProtocolName, { status = 'completed', permission_mode }: Stop): boolean {
  return protocol === 'cursor' ? status !== 'completed' : permission_mode === 'plan';
}

/** The reply that lets an agent stop in silence. Given none, Gemini CLI would show the tests' whole output. */
export function allowReply(protocol: ProtocolName): object | undefined {
  return protocol === 'gemini' ? {} : undefined;
}

/** The reply that sends an agent back to work. */
export function blockReply(protocol: ProtocolName, reason: string): object {
  const block = { decision: 'block', reason };
  if (protocol === 'cursor') return { followup_message: reason };
  // VS Code reads only the inner one, and Codex refuses a key that it does not know.
  return protocol === 'copilot' || protocol === 'vscode'
    ? { ...block, hookSpecificOutput: { hookEventName: 'Stop', ...block } }
    : block;
}

/** The reply that lets an agent stop, and shows its user a message. Cursor has no way to show one. */
export function messageReply(protocol: ProtocolName, systemMessage: string): object {
  return protocol === 'cursor' ? {} : { systemMessage };
}

/** These agents run Claude Code's hooks besides their own, which are in this file. */
export const OWN_HOOK_FILES = {
  copilot: '.github/hooks/receipt-check.json',
  cursor: '.cursor/hooks.json',
};

export const callsOurHook = (settings: string): boolean => settings.includes('receipt-check hook');
