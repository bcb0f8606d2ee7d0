/** A line of `go test -json`, as `go doc test2json` and `go help buildjson` describe it. Absent texts are ''. */
export interface GoEvent {
  time: string;
  action: string;
  /** For a build's event, what is being built. */
  package: string;
  test: string;
  output: string;
  failedBuild: string;
}

const text = (value: unknown): string => (typeof value === 'string' ? value : '');

/** The event on a line, which may follow unfinished text from stderr. */
export function parseEvent(line: string): GoEvent | undefined {
  const start = line.indexOf('{');
  if (start < 0 || !line.includes('"Action"')) return undefined;
  let fields: Record<string, unknown>;
  try {
    fields = JSON.parse(line.slice(start));
  } catch {
    return undefined;
  }
  if (!/^(?:start|run|pause|cont|pass|fail|skip|bench|output|build-output|build-fail)$/.test(text(fields.Action)))
    return undefined;
  return {
    time: text(fields.Time),
    action: text(fields.Action),
    package: text(fields.Package) || text(fields.ImportPath),
    test: text(fields.Test),
    output: text(fields.Output),
    failedBuild: text(fields.FailedBuild),
  };
}
