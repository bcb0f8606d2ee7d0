/** The flags with which a command leaves tests out, or lets them fail. */
import { RUNNERS } from '../runners/all.ts';

/** `npm test -- FLAG` does not say which runner gets the flag, so every runner's flags count for every command. */
function flagOfAnyRunner(kind: 'deselectingFlags' | 'lenientFlags'): RegExp {
  return new RegExp(`^(?:${RUNNERS.flatMap((runner) => runner[kind]?.source ?? []).join('|')})$`);
}

export const DESELECTING_FLAG = flagOfAnyRunner('deselectingFlags');
export const LENIENT_FLAG = flagOfAnyRunner('lenientFlags');
export const NOT_TESTS =
  /node_modules|\b(?:dist|build|out|lib|vendor|coverage|fixtures?|examples?|docs?|venv|e2e|benchmarks?|tmp|temp)\b|^(?:\*\*\/|<rootDir>\/|\/)?\.\w/;

export function deselections(words: readonly string[]): string[] {
  return words.flatMap((word, index) => {
    const [flag = '', ...rest] = word.split('=');
    const next = words[index + 1] ?? '';
    const value = rest.length > 0 ? rest.join('=') : next.startsWith('-') ? '' : next;
    const deselects = DESELECTING_FLAG.test(flag) || DESELECTING_FLAG.test(`${flag} ${value.slice(0, 500)}`);
    return deselects && !NOT_TESTS.test(value) && !/[${]|^\.$/.test(value) ? [`${flag} ${value}`.trim()] : [];
  });
}
