/** What a title says that a PR does. */

const FIX = /^(?:\[[^\]]*\] *|(?:[\w./-]+: )|\W+)?(?:(?:bug|hot)-?)?fix(?:e[sd]|ing)?(?![\w-])(?:\(([^)]*)\))?(.*)/i;
const OTHER_KIND = /^(?:chore|docs?|test|style|ci|build|refactor|perf|revert)s?\b/i;
const NOT_BEHAVIOUR =
  /\b(?:typos?|(?:mis)?spell\w*|grammar|wording|lint\w*|eslint|golint|clippy|mypy|pyright|pyrefly|ty|ruff|flake8|prettier|pre-commit|go ?(?:vet|fmt|fumpt)|staticcheck|(?:go|js|java)?docs?|docstrings?|documentation|readme|typings?|non-null assertions?|tsc|type ?check\w*|(?:type (?:error|hint|annotation)|return type|variable name)s?|(?:compiler|deprecation|resource) ?warnings?|ci|coverage|tests?|flaky|deps|merge conflicts?|(?:unused|dead|debug) (?:code|logs?|prints?|output)|remove unused|(?:code|pr) review|review (?:comments|feedback))\b/i;
/** A test of such a fix may well pass without it on the machine that we run on, or only take longer. */
const NOT_SEEN_HERE =
  /\b(?:windows|win32|mac ?os|safari|firefox|ios|android|wasm|(?:all |cross.)platforms?|(?:python|node(?:\.?js)?|go|java|rust) ?v?\d+|race conditions?|data races?|memory leaks?|quadratic|slowness)\b/i;
/** These are also things that programs do. "Fix formatting" needs no test, and "Fix date formatting" does. */
const CHORE =
  /^(?:format(?:ting)?|style|indent\w*|whitespace|comments?|types?|warnings?|deprecat\w+|build|merge|imports?|dependenc\w+|perf\w*|review|examples?|todos?)$/i;
const FILLER =
  /^(?:a|an|the|some|few|all|up|and|minor|small|more|new|code|unused|circular|broken|stale|outdated|order|issues?|errors?|problems?|failures?|regressions?|\d+)$/i;

const SPEEDS_UP =
  /^perf(?:ormance)?\b|^(?:[\w()./-]{1,50}: )?(?:memoi[sz]e|optimi[sz]e|speed ?up|faster)\b|\b(?:improves?|better)\b.{1,40}\bperformance\b|\bimproves?\b.{1,40}\bspeed\b|\bfor performance\b|\bperformance (?:improvement|optimi[sz]ation)|\bfast\b.{0,40}\bpaths?\b|\b(?:avoid|fewer|reduce|remove)\b.{0,40}\ballocations?\b/i;

const TIDIES =
  /^\W{0,5}(?:[\w()./-]{1,50}: )?(?:refactor\w*|simplify|moderni[sz]e|(?:code )?clean-?ups?(?=$|[:(]| \(| of ))|^style[:(]|\b(?:pyupgrade|syntax upgrades?)\b|\b(?:lint\w*|staticcheck|ruff|eslint|clippy|mypy|pyright|vet) (?:lint\w* )?(?:issue|warning|error|violation|finding|fixe)s\b/i;
const DOES_MORE = /^feat|^[\w()./-]{1,50}!:|(?:\band|[,;&+]) (?:add|support|implement|allow)/i;

/** Why a PR rewrites code that is to do what it did: to take less time or memory, or to read better. */
export type Upkeep = 'speed' | 'tidiness';

export function upkeepIn(title: string): Upkeep | undefined {
  if (DOES_MORE.test(title) || saysItFixes(title)) return undefined;
  if (SPEEDS_UP.test(title)) return 'speed';
  return TIDIES.test(title) ? 'tidiness' : undefined;
}

/** Behaviour was wrong and is now right. A fix to anything else needs no test. */
export function saysItFixes(title: string): boolean {
  const [isFix, scope = '', rest = ''] = FIX.exec(title) ?? [];
  if (!isFix || OTHER_KIND.test(title) || NOT_BEHAVIOUR.test(title) || NOT_SEEN_HERE.test(title)) return false;
  // What follows says only where, as in "Fix warnings in the parser".
  const [what = ''] = rest.split(/\b(?:in|on|across|after|from|under)\b/i);
  const words = (what.match(/\w+/g) ?? []).filter((word) => !FILLER.test(word));
  const isChore = (words.length > 0 || /\bminor\b/i.test(what)) && words.every((word) => CHORE.test(word));
  return !isChore && !/^(?:types?|build|style|perf)$/i.test(scope);
}

/** What a branch set out to do, from its commits' messages, newest first. A later "fix" only mends the branch's own work. */
export function leadingSubject(messages: readonly string[]): string {
  const subjects = messages.map((message) => message.split('\n', 1)[0] ?? '');
  const onlyPrepares = /^(?:Merge |(?:tests?|docs?)[(:]|Initial plan$)|\b(?:failing|regression) test/i;
  return subjects.findLast((subject) => saysItFixes(subject) || !onlyPrepares.test(subject)) ?? '';
}
