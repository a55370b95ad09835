import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { request } from 'node:http';
import { type AddressInfo, createServer } from 'node:net';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import type { Readable } from 'node:stream';
import fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { describeEvent } from '../../jobs/listen/describe.ts';
import { nameFolder } from '../../jobs/listen/names.ts';
import { openListener } from '../../jobs/listen/server.ts';
import { fillTemplate } from '../../jobs/listen/template.ts';
import { MEBIBYTE } from '../../model/limits.ts';
import { openProblem } from '../../problem/open.ts';
import { makeFolder } from '../support/folder.ts';
import { judgekit, judgekitJson } from '../support/judgekit.ts';

const SUM = 'print(sum(map(int, input().split())))\n';
const HEADERS = { 'content-type': 'application/json', origin: 'chrome-extension://abc' };

function sent(fields: object = {}) {
  return {
    name: 'A. Sum',
    url: 'https://example.org/contest/1/problem/A',
    interactive: false,
    memoryLimit: 256,
    timeLimit: 2500,
    tests: [{ input: '1 2\n', output: '3\n' }],
    input: { type: 'stdin' },
    output: { type: 'stdout' },
    languages: { java: { mainClass: 'Main' } },
    batch: { id: 'one', size: 1 },
    ...fields,
  };
}

async function listen(cwd: string, args: string[] = [], configFolder = makeFolder()) {
  const env = { XDG_CONFIG_HOME: configFolder };
  const child = judgekit(['listen', '--json', '--port', '0', ...args], { cwd, env, buffer: false });
  onTestFinished(() => void child.kill());
  const lines = createInterface(child.stdout as Readable)[Symbol.asyncIterator]();
  const next = async () => JSON.parse((await lines.next()).value);
  const started = await next();

  /** Resolves to the event that the request caused, with the status of the response. */
  async function post(body: object | string, headers: object = HEADERS, method = 'POST') {
    const call = request({ host: '127.0.0.1', port: started.port, method, headers: { ...headers } });
    call.end(typeof body === 'string' || body instanceof Uint8Array ? body : JSON.stringify(body));
    const [response] = await once(call, 'response');
    response.resume();

    let event = await next();
    while (event.type === 'batch') event = await next();
    return { ...event, answered: response.statusCode };
  }

  return { child, started, next, post };
}

function readFiles(folder: string) {
  const entries = readdirSync(folder, { recursive: true, withFileTypes: true });
  const paths = entries.filter((entry) => entry.isFile()).map((entry) => join(entry.parentPath, entry.name));
  return Object.fromEntries(paths.map((path) => [path.slice(folder.length + 1), readFileSync(path, 'utf8')]));
}

test('a contest becomes folders that test and stress take, and --once ends after it', async () => {
  const cwd = makeFolder({ 'template.py': SUM });
  const { child, next, post } = await listen(cwd, ['--once']);
  const batch = { id: 'round', size: 2 };
  const files = { input: { type: 'file', fileName: 'b.in' }, output: { type: 'file', fileName: 'b.out' } };

  const first = await post(sent({ batch }));
  expect(describeEvent(first)).toEqual(['a/main.py  A. Sum  (1 sample, 2.5 s, 256 MB)']);
  await post(sent({ batch, name: 'B2. Files', url: 'https://example.org/2', ...files }));
  expect(await next()).toEqual({ schema: 1, type: 'batch', folders: ['a', 'b2'], refused: 0 });
  expect((await child).exitCode).toBe(0);

  const { judging } = await openProblem(join(cwd, 'b2'), cwd);
  expect(judging).toMatchObject({ inputFileName: 'b.in', outputFileName: 'b.out' });
  const { report } = await judgekitJson(['test', 'a/main.py'], { cwd });
  expect(report).toMatchObject({ ok: true, limits: { cpuMs: 2500, memoryBytes: 256 * MEBIBYTE } });

  writeFileSync(join(cwd, 'a/brute.py'), 'print(0)\n');
  writeFileSync(join(cwd, 'a/judgekit.yaml'), 'reference: brute.py\ninput: "x:1..9 y:1..9"\n', { flag: 'a' });
  expect((await judgekit(['stress', 'main.py', '--runs', '3'], { cwd: join(cwd, 'a') })).exitCode).toBe(1);
});

test('--once ends with exit 2 after a contest of which a problem was refused', async () => {
  const { child, post } = await listen(makeFolder(), ['--once']);
  await post('not JSON');
  await post(sent({ batch: { id: 'round', size: 2 } }));
  await post(sent({ batch: { id: 'round', size: 2 }, tests: null }));
  expect((await child).exitCode).toBe(2);
});

test('a problem that comes again changes nothing, and its namesake gets another folder', async () => {
  const cwd = makeFolder({ 'template.py': SUM });
  const { post } = await listen(cwd);
  await post(sent());
  writeFileSync(join(cwd, 'a/main.py'), 'mine');
  writeFileSync(join(cwd, 'a/judgekit.yaml'), 'input: [half typed\n', { flag: 'a' });
  rmSync(join(cwd, 'a/samples/1.in'));
  const before = readFiles(cwd);

  const again = await post(sent({ name: 'A. Сумма', url: `${sent().url}?locale=ru` }));
  expect(again).toMatchObject({ folder: 'a', new: false, notices: [expect.stringContaining('differ')] });
  expect(readFiles(cwd)).toEqual(before);

  const other = sent({ url: 'https://example.org/contest/2/problem/A' });
  expect(await post(other)).toMatchObject({ folder: 'a-2', new: true });
  expect(await post(other)).toMatchObject({ folder: 'a-2', new: false, notices: [] });
  for (const name of ['B. Same page', '甲', '乙'])
    expect(await post(sent({ name, url: 'https://example.org/all' }))).toMatchObject({ new: true });
});

test('a link, a file and a folder in another letter case keep their names', async () => {
  const outside = makeFolder({ 'judgekit.yaml': `url: ${sent().url}\n` });
  const cwd = makeFolder({ 'template.py': SUM, 'a-2': '', 'A-3/notes': '' });
  symlinkSync(outside, join(cwd, 'a'));
  expect(await (await listen(cwd)).post(sent())).toMatchObject({ folder: 'a-4' });
  expect(readdirSync(outside)).toEqual(['judgekit.yaml']);
});

test('an interactive problem is judged only with an interactor', async () => {
  const interactor = `import sys
print(open(sys.argv[1]).read(), end='', flush=True)
sys.exit(0 if input() == '3' else 1)\n`;
  const cwd = makeFolder({ 'template.py': SUM, 'talk.py': interactor });
  expect(await (await listen(cwd)).post(sent({ interactive: true }))).toMatchObject({ interactive: true });

  for (const flags of [[], ['--mode', 'tokens']]) {
    const { exitCode, stdout, stderr } = await judgekit(['test', 'a/main.py', ...flags], { cwd });
    expect([exitCode, `${stdout}${stderr}`]).toEqual([2, expect.stringContaining('needs an interactor')]);
  }
  const apart = await judgekit(['test', 'a/main.py', '-p', 'a/samples'], { cwd });
  expect([apart.exitCode, apart.stderr]).toEqual([2, expect.stringContaining('the problem itself: -p a.')]);
  expect((await judgekit(['test', 'a/main.py', '--interactor', 'talk.py'], { cwd })).exitCode).toBe(0);
});

test('a pattern for the input file is named, and the streams are used', async () => {
  const files = { input: { type: 'regex', pattern: 'sum_.*' }, output: { type: 'file', fileName: 'o.txt' } };
  const event = await (await listen(makeFolder())).post(sent(files));
  expect([event.files, event.notices]).toEqual([{}, [expect.stringContaining('sum_.*')]]);
});

test('the template comes from the folder, else from the configuration, and may be written later', async () => {
  const [cwd, configFolder] = [makeFolder({ 'template.h': '' }), makeFolder({ 'judgekit/other': '' })];
  const { started, post } = await listen(cwd, [], configFolder);
  expect(started.notices[0]).toContain('no template');
  expect(await post(sent())).toMatchObject({ solution: null });

  writeFileSync(join(configFolder, 'judgekit/template.rs'), '');
  expect(await post(sent())).toMatchObject({ solution: 'a/main.rs', new: false });
  writeFileSync(join(cwd, 'template.cc'), '');
  expect(await post(sent({ name: 'B. Two' }))).toMatchObject({ solution: 'b/main.cc' });
});

test.each([
  [[], 'template.c, template.py'],
  [['--template', 'none.cpp'], 'none.cpp: no such file'],
])('a template that is unclear or missing is exit 2: %j', async (args, message) => {
  const cwd = makeFolder({ 'template.py': '', 'template.c': '' });
  const { exitCode, stderr } = await judgekit(['listen', '--port', '0', ...args], { cwd });
  expect([exitCode, stderr]).toEqual([2, expect.stringContaining(message)]);
});

test('a Java template gets the class that the judge asks for', () => {
  const write = (name: string) => `// class T é\r\nclass Io { String s = "T{"; }
public class ${name} { class TT {} public static void main(String[] a) { new ${name}(); } }`;
  const { name, bytes } = fillTemplate(join(makeFolder({ 'T.java': write('T') }), 'T.java'), 'Solution');
  expect([name, Buffer.from(bytes).toString()]).toEqual(['Solution.java', write('Solution')]);
});

test.each([
  ['C1. Easy version', '', 'c1'],
  ['Ex - Last', '', 'ex'],
  ['Problem B - Two', '', 'b'],
  ['Problem 3. Cows', '', '3'],
  ['#17. Sum', '', '17'],
  ['Distance', 'https://example.org/241/task/D', 'd'],
  ['Distance', 'https://example.org/contests/r1/tasks/r1_e?lang=en', 'e'],
  ['A + B', 'https://example.org/problem/sum', 'a-b'],
  ["Élan's long, long walk home", '', 'elans-long-long'],
  ['数字', 'https://example.org/p?pid=42&cid=7', '42'],
  ['../..', '', 'problem'],
  ['NUL', '', 'nul-problem'],
  ['Tests', '', 'tests-problem'],
  ['PCA first', '', 'pca-first-problem'],
])('%s at "%s" goes in %s', (title, url, folder) => {
  expect(nameFolder(title, url)).toBe(folder);
});

test('requests that are not the extension’s are refused, and it goes on listening', async () => {
  const cwd = makeFolder();
  const { post } = await listen(cwd);
  const large = JSON.stringify(sent({ group: 'x'.repeat(16 * MEBIBYTE) }));
  const refusals: [number, ...Parameters<typeof post>][] = [
    [403, sent(), { ...HEADERS, origin: 'https://example.org' }],
    [403, sent(), { ...HEADERS, origin: 'http://localhost:8000' }],
    [403, sent(), { ...HEADERS, origin: 'null' }],
    [403, sent(), { ...HEADERS, host: 'example.org' }],
    [405, '', HEADERS, 'GET'],
    [415, sent(), { 'content-type': 'text/plain' }],
    [400, '['.repeat(100_000)],
    [400, { tests: [] }],
    [400, sent({ timeLimit: 1e30 })],
    [400, sent({ tests: Array(1001).fill({ input: '', output: '' }) })],
    [413, large],
    [413, large, { ...HEADERS, 'transfer-encoding': 'chunked' }],
  ];

  for (const [status, ...args] of refusals)
    expect(await post(...args)).toMatchObject({ type: 'refused', status, answered: status });
  expect(readdirSync(cwd)).toEqual([]);
  expect(await post(sent())).toMatchObject({ folder: 'a', answered: 200 });
});

test('a taken port is named, and passed over where there is another', async () => {
  const holder = createServer().listen(0, '127.0.0.1');
  onTestFinished(() => void holder.close());
  await once(holder, 'listening');
  const { port } = holder.address() as AddressInfo;

  const env = { XDG_CONFIG_HOME: makeFolder() };
  const { exitCode, stderr } = await judgekit(['listen', '--port', String(port)], { cwd: makeFolder(), env });
  expect([exitCode, stderr]).toEqual([2, expect.stringContaining(`Port ${port} is taken`)]);

  const listener = await openListener([port, 0], () => {});
  listener.close();
  expect(listener.takenPorts).toEqual([port]);
});

test('whatever is sent, a problem opens from a safe folder or is refused, and no file changes', async () => {
  const root = makeFolder({
    'round/template.java': 'class T { void main() {} }',
    'round/a/mine': 'x',
    kept: 'x',
  });
  const cwd = join(root, 'round');
  const { post } = await listen(cwd);

  const piece = fc.constantFrom(
    ...[
      '..',
      '/',
      '\\',
      '.',
      ' ',
      'A. ',
      'con',
      'COM1',
      'C:',
      '~',
      '\0',
      '\n',
      '\x1b[2J',
      '\u202e',
      '\ud800',
      '\u0085',
    ],
    ...['"', "'", ': ', '#', '&a', '*a', '!!x', '---', 'null', '1e3', '题', '['.repeat(99), 'x'.repeat(300)],
    ...['\nchecker: x', '../kept', join(root, 'new'), 'judgekit.yaml'],
  );
  const text = fc.oneof(
    fc.array(piece, { maxLength: 4 }).map((pieces) => pieces.join('')),
    fc.string({ unit: 'binary' }),
  );
  const stream = fc.oneof(
    fc.constant({}),
    fc.record({ type: fc.constantFrom('file', 'regex'), fileName: text, pattern: text }),
  );
  const hostile = fc
    .record({
      name: text,
      url: text,
      interactive: fc.boolean(),
      input: stream,
      output: stream,
      tests: fc.array(fc.record({ input: text, output: text }), { maxLength: 2 }),
      languages: fc.record({ java: fc.record({ mainClass: text }) }),
    })
    .map(sent);
  const mistyped = fc
    .tuple(hostile, fc.constantFrom(...Object.keys(sent())), fc.oneof(fc.jsonValue(), fc.double()))
    .map(([problem, key, value]) => ({ ...problem, [key]: value }));
  const damaged = fc.tuple(hostile, fc.nat(), fc.uint8Array({ maxLength: 3 })).map(([problem, at, bytes]) => {
    const body = Buffer.from(JSON.stringify(problem));
    return Buffer.concat([body.subarray(0, at % body.length), bytes, body.subarray((at % body.length) + 2)]);
  });

  const counts = { problem: 0, refused: 0 };
  const written = readFiles(root);
  const property = fc.asyncProperty(fc.oneof(hostile, mistyped, damaged), async (body) => {
    const event = await post(body);
    counts[event.type as keyof typeof counts] += 1;
    expect(event.answered).toBe(event.type === 'problem' ? 200 : 400);
    if (event.type !== 'problem') return;

    expect(event.folder).toMatch(/^(?!(con|com1)$)[a-z\d][a-z\d-]{0,39}$/);
    const problem = await openProblem(join(cwd, event.folder), root);
    expect(problem.judging.checkers).toEqual([]);
    expect(await post(body)).toMatchObject({ folder: event.folder, new: false });
    if (!event.new) return;

    expect(problem.groups.flatMap(({ cases }) => cases)).toHaveLength(event.samples);
    expect(existsSync(join(cwd, event.solution))).toBe(true);
    for (const [name, content] of Object.entries(readFiles(join(cwd, event.folder))))
      written[join('round', event.folder, name)] = content;
  });
  await fc.assert(property, { seed: 1, numRuns: 300 });

  expect(readFiles(root)).toEqual(written);
  expect(Math.min(counts.problem, counts.refused)).toBeGreaterThan(50);
});

test('an untouched copy of the template is taken only for the problem that is asked for', async () => {
  const cwd = makeFolder();
  const { post } = await listen(cwd, ['--template', join(makeFolder({ 'start.py': 'pass\n' }), 'start.py')]);
  const judge = async (...args: string[]) => (await judgekitJson(['test', ...args], { cwd })).report;

  await post(sent());
  expect((await judge()).error).toContain('still the template');
  writeFileSync(join(cwd, 'a/main.py'), SUM);
  await post(sent({ name: 'B. Later', url: 'https://example.org/2' }));
  expect((await judge()).solutions).toMatchObject([{ name: 'a/main.py', verdict: 'AC' }]);
  expect((await judge('b')).notices).toEqual(['Took b/main.py, which is still the template.']);
});
