import { describe, expect, test } from 'vitest';
import { surveySecrets, withoutSecrets } from '../../src/reports/secrets.ts';
import { OutputFilter } from '../../src/secrets/output.ts';
import { Secrets } from '../../src/secrets/secrets.ts';

function secretsOf(env, command = '') {
  const secrets = new Secrets();
  secrets.addFromEnvironment(env);
  secrets.addFromCommand(command);
  return secrets;
}

describe('what is a secret', () => {
  test.each([
    ['a token', { API_TOKEN: 'a1b2c3d4' }, ['a1b2c3d4']],
    ['a name in one word', { PGPASSWORD: 'a1b2c3d4' }, ['a1b2c3d4']],
    ['a name in camel case', { apiKeyForMail: 'a1b2c3d4' }, ['a1b2c3d4']],
    ['a key that starts as a path does', { AWS_SECRET_ACCESS_KEY: '/a1b2/c3d4' }, ['/a1b2/c3d4']],
    ['a password in a URL', { DB: 'pg://me:a1b2%40c3d4@db/x' }, ['a1b2%40c3d4', 'a1b2@c3d4']],
    ['an option in a variable', { JAVA_OPTS: '-Xmx1g -Dmail.key=a1b2c3d4' }, ['a1b2c3d4']],
    ['not a short value', { API_TOKEN: 'a1b2c3d', USE_KEY: 'true' }, []],
    ['not a longer word', { KEYBOARD: 'us-international', TOKENIZERS_MODE: 'parallel', MONKEY: 'capuchin' }, []],
    ['not the path of a key', { SSH_KEY_PATH: '/no/such/id_rsa', SSL_KEY: process.execPath }, []],
    ["not git's name for a setting", { GIT_CONFIG_KEY_0: 'safe.directory' }, []],
  ])('%s', (_name, env, values) => expect(secretsOf(env).values).toEqual(values));

  test.each([
    ['an assignment', 'API_KEY=a1b2c3d4 npm test', 'API_KEY= npm test'],
    ['a quoted one', 'export PASSWORD="a1b2 c3d4"; make', 'export PASSWORD=""; make'],
    ['one for the shell to expand', 'API_KEY=$MAIL_API_KEY TOKEN="$(cat token)" make', undefined],
    ['a list', ['env', 'TOKEN=a1b2 c3d4', 'make', '--password=e5f6g7h8'], ['env', 'TOKEN=', 'make', '--password=']],
  ])('a command without its secrets: %s', (_name, command, expected = command) =>
    expect(secretsOf({}, command).commandWithout(command)).toEqual(expected),
  );

  test('an environment loses each variable that is or holds one', () => {
    const env = { TOKEN: 'a1b2c3d4', HEADER: 'Bearer a1b2c3d4', DB: 'pg://me:e5f6g7h8@db', LANG: 'en_GB.UTF-8' };
    expect(secretsOf(env).environmentWithout(env)).toEqual({ LANG: 'en_GB.UTF-8' });
  });
});

const VALUE = `s3<c&r"e't/\\é 😀+t0ken`;
const json = (text) => JSON.stringify(text).slice(1, -1);
const named = (text) => text.replace(/[<&"']/g, (c) => `&${{ '<': 'lt', '&': 'amp', '"': 'quot', "'": 'apos' }[c]};`);
const each = (text, spell) => [...text].map((character) => spell(character.codePointAt(0))).join('');
const SPELLINGS = {
  'as it is': VALUE,
  'named references': named(VALUE),
  'named references, twice': named(named(VALUE)),
  'decimal references': each(VALUE, (point) => `&#${point};`),
  'hexadecimal references': each(VALUE, (point) => `&#x${point.toString(16).toUpperCase()};`),
  JSON: json(VALUE),
  'JSON in ASCII': json(VALUE).replace(/[^ -~]|[<&]/g, (c) => `\\u${c.charCodeAt(0).toString(16).padStart(4, '0')}`),
  'JSON in JSON': json(json(VALUE)),
  'JSON in XML': named(json(VALUE)),
  'a URL': encodeURIComponent(VALUE),
  'a form': new URLSearchParams({ a: VALUE }).toString().slice(2),
  'a coloured diff': `${VALUE.slice(0, 10)}\x1b[7m${VALUE.slice(10)}`,
};
const ENCODINGS = {
  'UTF-8': (text) => Buffer.from(text),
  'UTF-16LE': (text) => Buffer.from(`\ufeff${text}`, 'utf16le'),
  'UTF-16BE': (text) => Buffer.from(text, 'utf16le').swap16(),
};

describe('in a report', () => {
  const { finder } = secretsOf({ TOKEN: VALUE });
  const hidden = (text, env) => String(Buffer.concat([...withoutSecrets([Buffer.from(text)], secretsOf(env).finder)]));

  test.each(Object.entries(SPELLINGS))('it is hidden wherever a piece ends, in each encoding: %s', (_name, spelt) => {
    const around = (middle) => `<a>${'ü'.repeat(600)}${middle}${'x'.repeat(1100)}</a>`;
    for (const encode of Object.values(ENCODINGS)) {
      const [bytes, expected] = [encode(around(spelt)), encode(around('***'))];
      for (let cut = 1190; cut < bytes.length; cut += cut < 1400 ? 2 : 46) {
        const pieces = [bytes.subarray(0, cut), bytes.subarray(cut)];
        expect(Buffer.concat([...withoutSecrets(pieces, finder)]).equals(expected), `cut at ${cut}`).toBe(true);
        expect(surveySecrets(pieces, finder).holdsAny).toBe(true);
      }
    }
  });

  test('one that is longer than a piece is hidden whole', () => {
    const long = Array.from({ length: 1500 }, (_, index) => index.toString(36)).join('');
    const pieces = `<a>${long}</a>`.match(/.{1,500}/g).map((text) => Buffer.from(text));
    expect(String(Buffer.concat([...withoutSecrets(pieces, secretsOf({ KEY: long }).finder)]))).toBe('<a>***</a>');
  });

  test.each([
    ['several lines, indented', 'ab12\ncd34\nef56', 'is ab12\r\n    cd34&#10;ef56.', 'is ***.'],
    ['one line of several', 'a1b2c3d4e5\nf6g7h8i9j0', '+ f6g7h8i9j0', '+ ***'],
    ['a field of a credential', '{"id":"a1b2c3d4e5f6g7h8"}', '{"got":"a1b2c3d4e5f6g7h8"}', '{"got":"***"}'],
    ['not the markup of a credential', '<properties>\n<a>b</a>\n</properties>', '<properties>', '<properties>'],
    ['one that the runner cut short', 'a1b2c3d4e5f6g7h8', "expected 'a1b2c3d4e5f6…'", "expected '***…'"],
    ['not another value with the same start', 'a1b2c3d4e5f6g7h8', 'a1b2c3d4e5 a1b2', 'a1b2c3d4e5 a1b2'],
    ['a number, which stays one', '12345678', '{"pin":12345678}', '{"pin":99999999}'],
  ])('%s', (_name, TOKEN, text, expected) => expect(hidden(text, { TOKEN })).toBe(expected));

  test('two that overlap are both hidden', () =>
    expect(hidden('<a1b2c3d4e5f6g7h8>', { A_KEY: 'a1b2c3d4e5', B_KEY: 'd4e5f6g7h8' })).toBe('<***>'));
});

test('output that comes a byte at a time gives up its masks, and is otherwise unchanged', () => {
  const [secrets, masks] = [new Secrets(), []];
  secrets.onMask = (value) => masks.push(value);
  const filter = new OutputFilter(secrets);
  const text = '  ::add-mask::a1b2%25c3d4\r\nx ##[add-mask]e5f6g7h8\n\xff a1b2%c3d4 pg://me:i9j0k1l2@db e5f6g7h8';
  const pieces = [...Buffer.from(text, 'latin1')].map((byte) => filter.write(Buffer.of(byte)));
  expect(Buffer.concat([...pieces, filter.end()]).toString('latin1')).toBe(
    '  ::add-mask::***\r\nx ##[add-mask]***\n\xff *** pg://me:***@db ***',
  );
  expect(masks).toEqual(['a1b2%c3d4', 'e5f6g7h8']);
});
