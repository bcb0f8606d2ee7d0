import { appendFileSync, readFileSync, truncateSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { zipSync } from 'fflate';
import { PNG } from 'pngjs';
import { describe, expect, test } from 'vitest';
import { inspectAnswer, inspectFile } from '../../src/readback/content/inspect.ts';
import { READBACK_LIMITS } from '../../src/readback/limits.ts';
import { serve } from '../support/api-server.js';
import { Hub } from '../support/hub.js';
import { ERROR_PAGE, frames, gif, jpg, png } from '../support/images.js';
import { scratch, WINDOWS } from '../support/process.js';
import { COPY, canned, Project } from '../support/project.js';

const ASK_NOTHING = { phrases: [], hide: (text) => text };

/** A folder that is no repository. */
const folderWith = (files) => new Project(scratch()).write(files);
const readback = (name, content, ...args) => folderWith({ [name]: content }).json(['readback', name, ...args]);
const MOVING = gif(frames(4, (index) => [0, 0, 8, index]));

test.each([
  ['is right', 'yes', [], ['✓ 1 probe read back']],
  ['is wrong', 'no', [], ['✗ What was read back is not all as the policy expects']],
  ['is wrong, in a run with no report', 'no', ['--', 'true'], []],
  ['is wrong, in one shard', 'no', ['--shard', '1/2'], []],
])('the verdict ticks a probe only if it was judged and held: one that %s', async (_, answer, args, lines) => {
  const project = Project.create(canned(`probes: [{command: echo ${answer}, contains: "yes"}]`));
  expect((await project.cli(['run', ...args])).stderr.match(/[✓✗].*read back.*/g) ?? []).toEqual(lines);
});
const cut = (bytes) => bytes.subarray(0, bytes.length - 20);

describe('loads', () => {
  test.each([
    ['a.png', png(6, 4), ['--width', '6', '--height', '4'], { format: 'PNG', depth: 'full', frames: 1 }],
    ['turned.jpg', jpg(8, 16, 6), ['--orientation', 'landscape'], { format: 'JPEG', width: 16, height: 8 }],
    ['a.gif', MOVING, ['--moving', '--min-frames', '4'], { frames: 4, distinctFrames: 4 }],
    ['a.json', '\ufeff{"title": "It\\u2019s here"}', ['--contains', "it's here"], { format: 'JSON' }],
    ['a.jsonl', '{"a": 1}\r\n\r\n{"a": 2}\r\n', [], { format: 'JSON Lines' }],
    ['a.yaml', 'a: 1\n---\nb: two\n', ['--contains', 'two'], { format: 'YAML' }],
    ['a.xml', '<feed><title>A &amp; B</title></feed>', ['--contains', 'A & B'], { format: 'XML' }],
    [
      'a.svg',
      '<svg width="2in" height="1in"><style>.error{}</style><text>Hi</text></svg>',
      ['--absent', 'error'],
      { width: 192, opening: 'Hi' },
    ],
    [
      'drawn.svg',
      '<!DOCTYPE svg [<!ENTITY ns "urn:draw">]><svg xmlns:x="&ns;"><text><![CDATA[a < b]]></text></svg>',
      [],
      { opening: 'a < b' },
    ],
    [
      'a.html',
      '<title>Post</title><p hidden>gone</p><script>gone</script><p>He<b>llo</b>&nbsp;you',
      ['--contains', 'hello you', '--absent', 'gone'],
      { title: 'Post' },
    ],
    ['smart.txt', 'She said “it’s done”—twice.', ['--contains', 'she said "it\'s  done" - twice'], { format: 'text' }],
    ['wide.txt', Buffer.from('\ufeffgröße', 'utf16le'), ['--contains', 'GRÖßE'], { opening: 'größe' }],
    ['a.gz', gzipSync('hello'), [], { format: 'gzip', depth: 'header' }],
    ['a.bin', Buffer.from([0, 1, 2]), [], { depth: 'none' }],
  ])('%s', async (name, content, args, seen) => {
    expect(await readback(name, content, ...args)).toMatchObject({ code: 0, codes: [], files: [seen] });
  });

  test('and prints what it saw, and when the header was all', async () => {
    const { stdout } = await folderWith({ 'a.gif': MOVING, 'a.pdf': '%PDF-1.4\n%%EOF\n' }).cli([
      'readback',
      'a.gif',
      'a.pdf',
    ]);
    expect(stdout).toMatch(/^a.gif\n {2}\d+ bytes of GIF, 8×8, 4 frames \(4 distinct\)\n {2}sha256 [0-9a-f]{64}\n/);
    expect(stdout).toContain('PDF, only its signature and header were checked');
  });
});

describe('catches', () => {
  test.each(['jpg', 'png', 'pdf', 'mp4', 'json', 'yaml', 'csv', 'woff2'])(
    'an error page named .%s, and says what it is',
    async (extension) => {
      expect((await readback(`a.${extension}`, ERROR_PAGE)).findings).toMatchObject([
        { code: 'artifact-unreadable', facts: { seen: "800 bytes of HTML, titled '429 Too Many Requests'" } },
      ]);
    },
  );

  const enormous = Buffer.from(png(2, 2));
  enormous.writeUInt32BE(60_000, 16);
  enormous.writeUInt32BE(60_000, 20);
  // One row of pixels, under a frame header that promises two.
  const withTooFewPixels = Buffer.from(gif([[0, 0, 1, 1]]));
  withTooFewPixels.writeUInt16LE(2, withTooFewPixels.indexOf(',') + 7);
  test.each([
    ['cut.png', cut(png(20, 20)), /cut off/],
    ['cut.jpg', cut(jpg(32, 32)), /cut off/],
    ['cut.gif', cut(MOVING), /cut off/],
    ['short.gif', withTooFewPixels, /frame 1 is cut off or damaged/],
    ['cut.json', '{"a": [1,', /JSON/],
    ['bad.jsonl', '{}\n{', /line 2/],
    ['bad.yaml', 'a: [1', /YAML/],
    ['cut.xml', '<a><b></b>', /unclosed/],
    ['not.svg', '<error/>', /not <svg>/],
    ['cut.pdf', '%PDF-1.4\n1 0 obj', /cut off/],
    ['png.jpg', png(2, 2), /signature/],
    ['empty.txt', '', /is empty/],
    ['enormous.png', enormous, /60000×60000, past the limit of 100 megapixels/],
  ])('%s', async (name, content, message) => {
    expect(await readback(name, content)).toMatchObject({
      code: 1,
      findings: [{ code: 'artifact-unreadable', message: expect.stringMatching(message) }],
    });
  });

  test.each([
    ['36 identical frames', 'a.gif', gif(frames(36, () => [0, 0, 8, 1])), ['--moving'], /one picture throughout/],
    [
      '36 identical frames stored as patches',
      'a.gif',
      gif([[0, 0, 8, 1], ...frames(35, (index) => [index % 7, index % 5, 2, 1])]),
      ['--moving'],
      /one picture/,
    ],
    ['too few frames', 'a.gif', MOVING, ['--min-frames', '5'], /at least 5 frames/],
    ['portrait for landscape', 'a.png', png(4, 6), ['--orientation', 'landscape'], /it is portrait/],
    ['another size', 'a.png', png(4, 6), ['--width', '5'], /width of 5/],
    ['part of a number', 'a.txt', '1420', ['--contains', '42'], /does not say/],
    ['an expectation that cannot be checked', 'a.png', png(4, 6), ['--absent', 'x'], /cannot be checked/],
    ['motion in a format that is not decoded', 'a.gz', gzipSync('x'), ['--moving'], /cannot be checked/],
    ['a failing check', 'a b.txt', 'x', ['--check', 'grep -q y "$1"'], /check exited with code 1/],
  ])('%s', async (_, name, content, args, item) => {
    expect(await readback(name, content, ...args)).toMatchObject({
      code: 1,
      findings: [{ code: 'artifact-wrong', items: [expect.stringMatching(item)] }],
    });
  });

  test('twins, and a file that is not there', async () => {
    const result = await folderWith({ 'a.txt': 'x', 'b.txt': 'x' }).json([
      'readback',
      'a.txt',
      'b.txt',
      'c.txt',
      '--distinct',
    ]);
    expect(result.codes).toEqual(['artifact-missing', 'artifact-unchanged']);
  });
});

const ZIP = Buffer.from(zipSync({ 'a.txt': Buffer.from('hello') }));

test.each([
  ['a.gz', gzipSync('hello'), '', undefined],
  ['a.bin', 'anything', '', undefined],
  ['a.zip', ZIP, ZIP, undefined],
  ['cut.zip', ZIP, '', 'does not load as ZIP: it is cut off'],
  ['a.pdf', '%PDF-1.4\n', '%%EOF\n', undefined],
  ['cut.pdf', '%PDF-1.4\n%%EOF\n', '', 'does not load as PDF: it is cut off'],
  ['a.mp4', ERROR_PAGE, '', 'does not load as MP4: it does not have the signature of one'],
  ['a.png', png(2, 2), '', 'does not load as PNG: it is past the limit of 256 MiB'],
])('%s, when too big to load, is judged by its two ends', async (name, start, end, problem) => {
  const path = folderWith({ [name]: start }).path(name);
  truncateSync(path, READBACK_LIMITS.loadedArtifactBytes + 1);
  appendFileSync(path, end);
  const bytes = READBACK_LIMITS.loadedArtifactBytes + 1 + end.length;
  expect((await inspectFile(path, { bytes, sha256: '' }, ASK_NOTHING)).problem).toBe(problem);
});

test.each([
  ['ISO-8859-1', 'latin1', ''],
  ['"utf-16le"', 'utf16le', ''],
  ['no-such-charset', 'utf8', ''],
  ['utf-8, but has a byte order mark,', 'utf16le', '\ufeff'],
])('an answer that is served as %s is read as %s', async (charset, encoding, mark) => {
  const answer = await inspectAnswer(
    Buffer.from(`${mark}größe`, encoding),
    `text/plain; charset=${charset}`,
    ASK_NOTHING,
  );
  expect(answer.opening).toBe('größe');
});

describe('around a producing command', () => {
  test.each([
    ['that fails', [], 'echo new > a.txt; exit 1', ['command-failed']],
    ['that leaves the last output in place', [], 'cat a.txt', ['artifact-missing']],
    ['that only touches it, with --changed', ['--changed'], 'touch a.txt', ['artifact-unchanged']],
    ['that writes the same bytes, with --changed', ['--changed'], 'echo old > a.txt', ['artifact-unchanged']],
    ['that writes the same bytes and reads them', [], 'echo old > a.txt; read -r line < a.txt', []],
    ['that regenerates it', ['--changed', '--contains', 'new'], 'echo new > a.txt', []],
  ])('%s', async (_, flags, command, codes) => {
    expect((await readback('a.txt', 'old\n', ...flags, '--', command)).codes).toEqual(codes);
  });

  test.skipIf(WINDOWS)('that only touches it', async () => {
    expect((await readback('a.txt', 'old\n', '--', 'touch', 'a.txt')).codes).toEqual(['artifact-unchanged']);
  });
});

test('--sheet draws each frame as it is shown', async () => {
  const folder = folderWith({ 'a.gif': MOVING });
  expect((await folder.json(['readback', 'a.gif', '--sheet', 'sheet.png'])).code).toBe(0);
  const { width, data } = PNG.sync.read(readFileSync(folder.path('sheet.png')));
  const colourAt = ([x, y]) => data.readUIntBE((y * width + x) * 4, 3);
  expect(
    [
      [6, 6],
      [18, 6],
      [6, 18],
      [18, 18],
    ].map(colourAt),
  ).toEqual([0x000000, 0xff0000, 0x00ff00, 0x0000ff]);
});

describe('in the gate', () => {
  const producing = (command) =>
    Project.create({
      ...canned(`command: ${command}; ${COPY}\nartifacts: [{path: out/*.gif, produced: true, moving: true}]`),
      'made.gif': MOVING,
    });

  test('a produced artifact is read into the receipt, leaves the tree clean, and may be made again', async () => {
    const project = producing('mkdir -p out; cp made.gif out/a.gif');
    for (const _ of [1, 2]) expect((await project.run()).codes).toEqual([]);
    expect(project.receipt.artifacts).toMatchObject([
      { path: 'out/a.gif', write: 'rewritten', frames: 4, distinctFrames: 4 },
    ]);
    expect((await project.write({ 'out/a.gif': ERROR_PAGE }).verify()).codes).toEqual(['receipt-mismatch']);
  });

  test('one that is left from before, or missing, fails', async () => {
    const project = producing('true');
    expect((await project.run()).codes).toEqual(['artifact-missing']);
    expect((await project.write({ 'out/a.gif': MOVING }).run()).finding('artifact-missing').message).toContain(
      'left from before',
    );
  });
});

describe('probes', () => {
  async function site() {
    let asked = 0;
    const pages = {
      '/post': (response) => response.setHeader('content-type', 'text/html').end('<title>Post</title><p>Hello</p>'),
      '/deleted': (response) => response.end('<html><p>This post was deleted</p>'),
      '/moved': (response) => response.writeHead(302, { location: '/post' }).end(),
      '/feed': (response) =>
        response.setHeader('content-type', 'application/rss+xml').end('<rss><title>Hello</title></rss>'),
      '/app.txt': (response) => response.end('one\n'),
      '/slow-to-deploy': (response) => response.end(++asked < 3 ? 'old' : 'one\n'),
      '/hangs': (response) => response.write('never ends'),
      '/huge': (response) => response.setHeader('content-encoding', 'gzip').end(gzipSync(Buffer.alloc(11 * 2 ** 20))),
    };
    return serve((request, response) => (pages[request.url] ?? (() => response.writeHead(404).end()))(response));
  }
  const policy = (url, probes) =>
    canned(`probes: ${JSON.stringify(probes.map((probe) => ({ ...probe, url: probe.url && url + probe.url })))}`);

  test('that get the expected answer pass, and show in the receipt and the summary', async () => {
    const probes = [
      { url: '/moved', contains: 'hello', absent: 'deleted' },
      { url: '/feed', contains: 'hello' },
      { url: '/nothing', status: 404 },
      { url: '/slow-to-deploy', 'same-as': 'app.txt', within: '30s' },
      { command: 'echo 42', contains: ['42'] },
    ];
    const hub = await Hub.create({ base: policy(await site(), probes), change: null });
    const { codes, summary, workspace } = await hub.start({}, { event: 'push' });
    expect(codes).toEqual([]);
    expect(workspace.receipt.probes).toMatchObject([
      { status: 200, content: { title: 'Post' } },
      {},
      { status: 404 },
      { attempts: 3 },
      {},
    ]);
    expect(summary).toContain("titled 'Post'");
  });

  test('that do not, each fail with their cause', async () => {
    const cases = [
      [{ url: '/deleted', absent: 'deleted' }, 'it says "deleted"'],
      [{ url: '/nothing' }, 'it was 404'],
      [{ url: '/post', 'same-as': 'app.txt' }, 'its bytes are not those of app.txt'],
      [{ url: '/hangs', timeout: '300ms' }, 'within 300ms'],
      [{ url: '/huge' }, 'limit of 10 MiB'],
      [{ command: 'exit 3' }, 'exited with code 3'],
      [{ command: 'yes' }, 'limit of 10 MiB'],
    ];
    const { findings } = await Project.create(
      policy(
        await site(),
        cases.map(([probe]) => probe),
      ),
    ).run();
    expect(findings).toMatchObject(
      cases.map(([, cause]) => ({ code: 'probe-failed', items: [expect.stringContaining(cause)] })),
    );
  });
});
