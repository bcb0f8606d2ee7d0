/** Calls that log, print, tidy up or end the program. */
import { type Call, callOf, isCatchClause, unwrap } from '../syntax/shapes.ts';
import { ancestors, field, type Node } from '../syntax/tree.ts';

const LOGS =
  /^(?:(?:this|self|\w)(?:\.|->))?[$@_]*(?:console|log|logger|logging|slog|tracing|warnings)(?:\.|::|->)|^(?:debug|info|warn|error|trace)!$/i;
/** Not `log.push`, which keeps a record, nor `log.Fatal`, which ends the program. */
const LOG_LEVEL = /(?:^|[.:>])(?:log|debug|info|warn|error|exception|critical|trace|print)\w*!?(?:$|\()/i;
/** A project's own ways to log. */
const OWN_LOG =
  /^(?:(?:this|self)\.)?_?(?:log|debug|trace|warn|log_?(?:[Dd]ebug|[Ii]nfo|[Ww]arn(?:ing)?|[Ee]rror))_?$|(?:\b_?log|[lL]ogger(?:\(\w{0,30}\))?)\??\.(?:debug|info|warn|error|trace)\w{0,10}$/;
const ENDS_PROGRAM = /^(?:process\.exit|sys\.exit|os\.Exit|System\.exit|(?:std::)?process::exit|exit|log\.Fatal\w*)$/;
const PRINTS =
  /^(?:print|puts|(?:click|typer)\.s?echo|e?println!|fmt\.F?[Pp]rint(?:ln|f)?|System\.(?:out|err)\.println|Console\.WriteLine|\w{1,20}\.printStackTrace|(?:process|sys)\.stderr\.write)$/;
const TIDIES =
  /^(?:close|flush|dispose|destroy|release|cancel|unref|r?(?:un)?lock|sleep|clear\w*|remove\w*Listeners?)$/i;
const DELETES = /^(?:remove(?:All)?|unlink(?:Sync)?|rm(?:Sync|tree)?)$/i;

/** Go may make a call in the head of an `if`. */
export const callMadeBy = (statement: Node): Call | undefined =>
  callOf(unwrap(field(field(statement, 'initializer'), 'right') ?? statement));

export const calleeOf = (statement: Node): string => callOf(unwrap(statement))?.callee ?? '';

export function isLogCall(statement: Node): boolean {
  const callee = calleeOf(statement);
  return (LOGS.test(callee) && LOG_LEVEL.test(callee)) || OWN_LOG.test(callee);
}

/** A call to a logger. `console` and `warnings` do not count, because a test may check their output. */
export function writesToLog(statement: Node): boolean {
  return isLogCall(statement) && !/console|warnings/.test(calleeOf(statement));
}

export const endsProgram = (node: Node): boolean => ENDS_PROGRAM.test(calleeOf(node));

export const prints = (statement: Node): boolean => PRINTS.test(calleeOf(statement));

/** To delete something is only tidying once the work has failed or ended. */
export function isTidying(statement: Node): boolean {
  const { name = '' } = callMadeBy(statement) ?? {};
  const isAfterwards = (each: Node): boolean => isCatchClause(each) || each.type === 'finally_clause';
  return TIDIES.test(name) || (DELETES.test(name) && ancestors(statement).some(isAfterwards));
}
