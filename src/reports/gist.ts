/** Lines with which runners lead up to the cause of a failure. */
const PREAMBLES = [
  /^(?:failed|(?:(?:test|collection|build) )?(?:failure|error))[!:]?$/i,
  /^\d+ (?:failure|error)s?, see stacktrace/, // Dart
  /^(?:=== (?:RUN|PAUSE|CONT|NAME) |--- FAIL: |# \S+(?: \[\S+\])?$)/, // Go
  /^(?:\w+\.go:\d+:|Error Trace:\t.*)$/, // testify
  /^\(?(?:in test file|from function) /, // bats
  /^[\w\\]+::\w+(?: with data set .*)?$/, // PHPUnit
  /^(?:\[[^\]]*\] › )?\S+\.[cm]?[jt]sx?:\d+:\d+ /, // Playwright
  /^\S+:\d+$/, // googletest
];

/** Causes that stand inside something else. The first group is the cause. */
const WRAPPED = [
  /^\{"message":"(?:[^"\\]|\\.)*","stack":"((?:[^"\\]|\\[^n])+)/, // jest-junit, for a hook
  /^collection failure\n(?:.*\n)*E {3}(\w.*)/, // pytest
  /^thread '.*' (?:\(\d+\) )?panicked at \S+:\n\s*(.+)/m, // Rust
  /^(?:test failure\n)?Traceback \(most recent call last\):\n(?: .*\n)+(\w.*)/, // unittest
];

/** node:test prints its own error around the test's, whose message is the summary. Node 20 escapes its quotes twice. */
const NODE_WRAPPER = /^\[?Error(?: \[ERR_TEST_FAILURE\]: |: .*\] \{)/;

const LONGEST_CAUSE = 300;

/** A failure's summary and text as one message, whose first line says what went wrong. */
export function failureMessage(summary: string, text: string): string {
  if (summary && NODE_WRAPPER.test(text)) return `${summary.replaceAll('&quot;', '"')}\n${text}`;
  // pytest's text has the summary too, but below the test's source.
  const at = text.indexOf(summary);
  const message = at >= 0 && !text.slice(0, at).includes('\n') ? text : `${summary}\n${text}`.trim();
  const cause = causeOf(message);
  return !cause || message.startsWith(cause) ? message : `${cause.slice(0, LONGEST_CAUSE)}\n${message}`;
}

function causeOf(message: string): string | undefined {
  const wrapped = WRAPPED.map((pattern) => pattern.exec(message)?.[1]).find(Boolean);
  if (wrapped) return wrapped;
  // What the code under a Go test logs comes before what the test says.
  const lines = message
    .slice(Math.max(0, message.search(/^ {4}\w{1,100}_test\.go:\d/m)))
    .split('\n')
    .map((line) => line.trim());
  const [first, second] = lines.filter((line) => line && !PREAMBLES.some((preamble) => preamble.test(line)));
  return first?.endsWith(':') && second && !second.startsWith('at ') ? `${first} ${second}` : first;
}
