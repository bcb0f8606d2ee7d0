/** Where secrets are found. Each function gives candidates: `Secrets` passes over the short and the committed. */
import { existsSync, statSync } from 'node:fs';
import { isAbsolute, join } from 'node:path';
import { unescape as percentDecoded } from 'node:querystring';

/** The word must end there, as it does in PGPASSWORD and not in KEYBOARD. */
const SECRET_NAME =
  /(?:token|secret|passw(?:or)?d|passphrase|(?<=[_.-])(?:pass|pwd)|credential|(?<!mon|hot|git_config_)key)s?(?![a-z])/i;
/** These say so only as a name's last word: GH_PAT and SLACK_WEBHOOK_URL, but not AUTH_PROVIDER. */
const SECRET_ENDING = /(?<![a-z])(?:pat|auth|authorization|webhook|dsn|cookie)(?:_url)?$/i;
/** What dotenv and its kin load for tests. */
const ENV_FILES = ['.env', '.env.local', '.env.test', '.env.test.local'];
const PLACE_NAME = /(?:path|file|dir|directory|folder|home)$/i;
const SWITCH = /^(?:disabled|required|optional|undefined)$/i;
const ASSIGNMENT = /(?<![\w.-])([\w.-]+)=(?!"?[$`])/g;
const SHELL_WORD = /"((?:[^"\\]|\\.){0,8192})"|'([^']{0,8192})'|([^\s;&|)"']{1,8192})/y;

export const URL_PASSWORD = /(:\/\/[^\s:/?#"<>]{0,256}:)([^\s/?#"<>\\]{1,512})@/g;

/** As the runner reads them, and behind TAP's `#`: the new form starts a line, and the old one stands anywhere. */
export const MASK_COMMAND = /(^[ \t#]{0,200}::add-mask(?: [^:\n]{0,200})?::|##\[add-mask(?: [^\]\n]{0,200})?\])(.+)/gim;

export function secretsInVariable(name: string, value: string): string[] {
  return [...(isSecretVariable(name, value) ? [value] : []), ...secretsInCommand(value)];
}

/** The files from which tests in this folder may load variables. */
export function envFilesIn(folder: string): string[] {
  // Some password managers put a pipe there, and to read it would wait for them.
  return ENV_FILES.map((name) => join(folder, name)).filter((path) => existsSync(path) && statSync(path).isFile());
}

/** `NAME=value`, `--name=value` and URLs. `NAME=$OTHER` holds no secret itself. */
export function secretsInCommand(text: string): string[] {
  const assigned = [...text.matchAll(ASSIGNMENT)].flatMap(({ 0: start, 1: name = '', index }) => {
    SHELL_WORD.lastIndex = index + start.length;
    const [, double, single, bare] = (saysSecret(name) && SHELL_WORD.exec(text)) || [];
    const value = double?.replace(/\\(["$`\\])/g, '$1') ?? single ?? bare;
    return value && isSecretVariable(name, value) ? [value] : [];
  });
  return [...assigned, ...passwordsInUrls(text)];
}

export function passwordsInUrls(text: string): string[] {
  if (!text.includes('://')) return [];
  return [...text.matchAll(URL_PASSWORD)].flatMap(([, , password = '']) =>
    password.startsWith('$') ? [] : [password, percentDecoded(password)],
  );
}

/** The value of an `add-mask` command. */
export function maskedValue(data: string): string {
  return data.replace(/%(?:25|0D|0A|3B|5D)/g, decodeURIComponent).trim();
}

function saysSecret(name: string): boolean {
  const words = name.replace(/(?<=[a-z])(?=[A-Z])/g, '_');
  return SECRET_NAME.test(words) || SECRET_ENDING.test(words);
}

/** A path, as in `KEY_FILE=/etc/app`, is no secret. Hiding it would garble every path below it. */
function isSecretVariable(name: string, value: string): boolean {
  if (!saysSecret(name) || SWITCH.test(value)) return false;
  const isNamedPath = PLACE_NAME.test(name) && /^[\w ./\\:~@-]+$/.test(value) && /[./\\]/.test(value);
  return !isNamedPath && !((isAbsolute(value) || /^\.\.?\//.test(value)) && existsSync(value));
}
