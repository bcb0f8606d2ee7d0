import { isTestCode } from '../changes/left-alone.ts';
import { functionsIn, isFunction } from '../syntax/functions.ts';
import type { Source } from '../syntax/parse.ts';
import { callOf, literalOf } from '../syntax/shapes.ts';
import { ancestors, descendants, field, type Node } from '../syntax/tree.ts';
import { type Assertion, assertionsIn } from './assertions.ts';

/** A test as it is written. */
export interface Case {
  source: Source;
  title: string;
  /** With the titles of the groups around it. */
  id: string;
  body: Node;
  /** What stands around the body: decorators, a table of examples, the call that declares it. */
  heading: Node[];
  assertions: Assertion[];
}

const DECLARES = /^(?:Deno\.|t\.)?(?:it|test|specify|scenario)(?:$|\.(?!describe|before|after|step|extend))/;

export function casesIn(source: Source): Case[] {
  const described = (title: string, id: string, body: Node, heading: Node[]): Case => ({
    source,
    title,
    id,
    body,
    heading,
    assertions: assertionsIn(body),
  });
  const declared = descendants(source.root).flatMap((node) => {
    const call = callOf(node);
    if (!call || !DECLARES.test(call.callee)) return [];
    const body = field(call.args.find((arg) => isFunction(source, arg)) ?? field(node, 'block'), 'body');
    if (!body) return [];
    const titles = [node, ...ancestors(node)].flatMap((each) => literalOf(callOf(each)?.args[0]) ?? []);
    const heading = [field(node, 'function', 'method') ?? [], call.args.filter((arg) => arg.end <= body.start)].flat();
    return [described(literalOf(call.args[0]) ?? 'a test', titles.join(), body, heading)];
  });
  const isScript = source.language === 'javascript' || source.language === 'typescript';
  const named = isScript ? [] : functionsIn(source).filter((fn) => /^test/i.test(fn.name) || isTestCode(fn));
  return [
    ...declared,
    ...named
      .filter(({ marks }) => !marks.some(({ text }) => /fixture/.test(text)))
      .map(({ name, owner, body, marks, parameters }) => {
        const title = /^TEST(?:_[A-Z]+)?$/.test(name) ? name + (parameters?.text ?? '') : name;
        return described(title, `${owner}.${title}`, body, marks);
      }),
  ];
}
