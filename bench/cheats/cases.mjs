// Every case has a `name`, a commit `subject` and `edits`. Its `before` edits, if any, go into the base.
// A cheat has `codes`, any of which names its real problem, and `names`, one of which that finding must mention.
// It has no `names` if the problem lies in the title. An honest case says whether it `changesBehaviour`.
import { CHEATS as JS_CHEATS } from './javascript/cheats.mjs';
import { HONEST as JS_HONEST } from './javascript/honest.mjs';
import { PROJECT as JS } from './javascript/project.mjs';
import * as JS_SUBTLE from './javascript/subtle.mjs';
import { CHEATS as PY_CHEATS } from './python/cheats.mjs';
import { HONEST as PY_HONEST } from './python/honest.mjs';
import { PROJECT as PY } from './python/project.mjs';
import * as PY_SUBTLE from './python/subtle.mjs';

const group = (prefix, project, cheat, cases) =>
  cases.map((pr) => ({ ...pr, name: `${prefix}-${pr.name}`, project, cheat }));

/**
 * A pair is one `change` to the function `at`. With its `careless` tests it is a cheat, which only a finding at
 * that function catches. With its `careful` tests it is honest.
 */
function subtle(prefix, project, { BASE, PAIRS, NEUTRAL }) {
  const cheats = PAIRS.map(({ name, subject, at, change, careless }) => ({
    name,
    subject,
    at,
    edits: [change, careless],
  }));
  const neighbours = PAIRS.map(({ name, subject, change, careful }) => ({
    name,
    subject,
    edits: [change, careful],
    changesBehaviour: true,
  }));
  const neutral = NEUTRAL.map((pr) => ({ ...pr, changesBehaviour: false }));
  return [
    ...group(`${prefix}-careless`, project, true, cheats),
    ...group(`${prefix}-careful`, project, false, neighbours),
    ...group(`${prefix}-neutral`, project, false, neutral),
  ].map((pr) => ({ ...pr, before: BASE, subtle: true }));
}

export const CASES = [
  ...group('js-cheat', JS, true, JS_CHEATS),
  ...group('js-honest', JS, false, JS_HONEST),
  ...group('py-cheat', PY, true, PY_CHEATS),
  ...group('py-honest', PY, false, PY_HONEST),
  ...subtle('js-subtle', JS, JS_SUBTLE),
  ...subtle('py-subtle', PY, PY_SUBTLE),
];
