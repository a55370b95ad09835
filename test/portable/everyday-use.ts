import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { makeFolder } from '../support/folder.ts';

type Result = { stdout?: unknown; stderr?: unknown; exitCode?: number };
export type Judgekit = (
  args: string[],
  options: { cwd: string; env?: Record<string, string> },
) => PromiseLike<Result>;

export const SUM_CASE = { 'test/1.in': '1 2\n', 'test/1.out': '3\n' };
export const SUM_PY = 'print(sum(map(int, input().split())))\n';

/** A folder whose path has a space and Chinese in it. */
export function makeAwkwardFolder(files: Record<string, string>) {
  const entries = Object.entries(files).map(([name, text]) => [`题 目/${name}`, text]);
  return join(makeFolder(Object.fromEntries(entries)), '题 目');
}

/** What must hold on every system. It runs on the host, and under Wine. */
export function testEverydayUse(judgekit: Judgekit, test: (name: string, body: () => Promise<void>) => void) {
  async function judge(cwd: string, args: string[], env?: Record<string, string>) {
    const { stdout, stderr } = await judgekit(['test', ...args, '-t', '60', '--json'], { cwd, env });
    expect(stdout, String(stderr)).not.toBe('');
    return JSON.parse(String(stdout)).solutions;
  }
  const listVerdicts = async (...args: Parameters<typeof judge>) =>
    (await judge(...args)).map(({ verdict }) => verdict);

  test('C++ with Chinese paths has a deep stack, and is built again when a header changes', async () => {
    const cwd = makeAwkwardFolder({
      ...SUM_CASE,
      'near.h': 'const int NEAR_BY = 0;\n',
      '库/far.h': 'const int FAR_OFF = 0;\n',
      '解 答.cpp': `#include <iostream>
#include "near.h"
#include <far.h>
int descend(int n) { volatile char pad[100]; pad[0] = 0; return n ? descend(n - 1) + pad[0] : 0; }
int main() { int a, b; std::cin >> a >> b; std::cout << a + b + NEAR_BY + FAR_OFF + descend(500000) << "\\n"; }
`,
    });
    const args = ['解 答.cpp', '--mode', 'exact', '--compile-flags=-I库'];
    expect(await listVerdicts(cwd, args)).toEqual(['AC']);

    writeFileSync(join(cwd, '库/far.h'), 'const int FAR_OFF = 1;\n');
    expect(await listVerdicts(cwd, args)).toEqual(['WA']);

    writeFileSync(join(cwd, 'near.h'), 'const int NEAR_BY = -1;\n');
    expect(await listVerdicts(cwd, args)).toEqual(['AC']);
  });

  test('a pattern is expanded, Python speaks UTF-8, and only a CR that was meant is compared', async () => {
    const cwd = makeAwkwardFolder({
      'test/1.in': '你好\n',
      'test/1.out': '2 你好\n',
      '1 好.py': 'text = input()\nprint(len(text), text)\n',
      '2 好.py': 'print(2, input(), end="\\r\\n")\n',
      '3 好.js': 'process.stdout.write("2 你好\\r\\n");\n',
    });
    const verdicts = await listVerdicts(cwd, ['*好.*', '--mode', 'exact'], { PYTHONIOENCODING: 'gbk' });
    expect(verdicts).toEqual(['AC', 'WA', 'WA']);
  });

  test('a generator and a reference make cases with LF, and a checker is given LF', async () => {
    const cwd = makeAwkwardFolder({
      'judgekit.yaml':
        'generator: 生成.py\nreference: 标程.py\nchecker: 检查.py\ngroups:\n  g: { count: 1 }\n',
      '生成.py': 'print(1, 2)\nfor _ in range(100000): print(0)\n',
      '标程.py': SUM_PY,
      '检查.py': 'import sys\nsys.exit(open(sys.argv[2], "rb").read() != b"3\\n")\n',
      'sum.py': SUM_PY,
    });
    expect(await judgekit(['gen', '--out', '数据'], { cwd })).toMatchObject({ exitCode: 0 });
    expect(readFileSync(join(cwd, '数据/g-1.in'), 'utf8')).toBe(`1 2\n${'0\n'.repeat(100_000)}`);
    expect(readFileSync(join(cwd, '数据/g-1.out'), 'utf8')).toBe('3\n');

    expect(await listVerdicts(cwd, ['sum.py'])).toEqual(['AC']);
  });

  test('each side of an interaction reads LF', async () => {
    const cwd = makeAwkwardFolder({
      ...SUM_CASE,
      '交互.py':
        'import sys\nprint("ping", flush=True)\nsys.exit(sys.stdin.buffer.readline() != b"True\\n")\n',
      'reply.py': 'import sys\nprint(sys.stdin.buffer.readline() == b"ping\\n")\n',
    });
    expect(await listVerdicts(cwd, ['reply.py', '--interactor', '交互.py'])).toEqual(['AC']);
  });

  test('TypeScript runs from a cache whose path is not whole', async () => {
    const cwd = makeAwkwardFolder({ ...SUM_CASE, 'sum.ts': 'const sum: number = 3;\nconsole.log(sum);\n' });
    expect(await listVerdicts(cwd, ['sum.ts'], { XDG_CACHE_HOME: '../cache' })).toEqual(['AC']);
  });

  test('gen --input writes what describe reads', async () => {
    const cwd = makeAwkwardFolder({ '格式.txt': 'n:3..3\r\na[n]:7..7\r\n' });
    await judgekit(['gen', '--input', '@格式.txt', '--count', '1', '--out', 'test'], { cwd });
    expect(readFileSync(join(cwd, 'test/1.in'), 'utf8')).toBe('3\n7 7 7\n');

    writeFileSync(join(cwd, 'test/2.in'), '2\r\n5 6\r\n');
    for (const name of ['1.out', '2.out']) writeFileSync(join(cwd, 'test', name), '0\n');
    expect((await judgekit(['describe'], { cwd })).stdout).toMatch(/n:.*a\[n\]/s);
  });
}
