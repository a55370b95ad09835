import { openSync } from 'node:fs';
import { execa, execaSync } from 'execa';
import { describe, expect, test } from 'vitest';
import { makeFolder } from '../support/folder.ts';
import { EXECUTABLE, judgekit } from '../support/judgekit.ts';
import { RIGHT_SUM, sumCases } from './sums.ts';

const FILES = {
  ...sumCases(2),
  'a.sh': RIGHT_SUM,
  'ref.sh': RIGHT_SUM,
  'a.ts': "console.log(Number(require('fs').readFileSync(0, 'utf8').split(' ')[0]) + 1);\n",
  'notes.sh': `head -c 200000 /dev/zero >notes || exit 1\n${RIGHT_SUM}`,
};
const PRINTING_COMMANDS = [
  ['check test/1.out test/1.out', 0],
  ['check test/1.out test/2.out', 1],
  ['list', 0],
  ['show pca-first', 0],
  ['init new', 0],
  ['doctor', 0],
  ['gen -p pca-first --count 1 --out made', 0],
  ['export --format oj --out exported', 0],
  ['stress a.sh --reference ref.sh --input a:1..9 --runs 2', 0],
  ['nonsense --json', 2],
] as const;

test.each(PRINTING_COMMANDS)('%s keeps its exit code when nobody reads it', async (line, exitCode) => {
  const run = judgekit(line.split(' '), { cwd: makeFolder(FILES), buffer: false });
  run.stdout?.destroy();
  run.stderr?.destroy();
  expect((await run).exitCode).toBe(exitCode);
});

test.runIf(process.platform === 'linux').each(['check test/1.out test/1.out', 'list --json'])(
  '%s says that its output found no space',
  async (line) => {
    const stdout = openSync('/dev/full', 'w') as 1;
    expect(await judgekit(line.split(' '), { cwd: makeFolder(FILES), stdout })).toMatchObject({
      exitCode: 2,
      stderr: expect.stringMatching(/^judgekit: Standard output: the disk is full\.\n.*\n$/),
    });
  },
);

const canMount =
  execaSync('unshare', ['-rm', 'mount', '-t', 'tmpfs', 'none', makeFolder()], { reject: false }).exitCode ===
  0;

/** Runs a script in which `disk` is a file system of its own, which goes when the script ends. */
function withDisk(cwd: string, mountOptions: string, script: string) {
  const prelude = `judgekit() { '${process.execPath}' '${EXECUTABLE}' "$@"; }
    mkdir disk && mount -t tmpfs -o ${mountOptions} none disk || exit 99`;
  return execa('unshare', ['-rm', 'sh', '-c', `${prelude}\n${script}`], { cwd, reject: false });
}

describe.runIf(canMount)('on a small disk (needs unshare and user namespaces)', () => {
  test('a solution that finds no room for its own file is not blamed', async () => {
    const cwd = makeFolder(FILES);
    expect((await judgekit(['test', 'notes.sh'], { cwd })).exitCode).toBe(0);
    const { stdout, exitCode } = await withDisk(
      cwd,
      'size=100k',
      'TMPDIR=disk judgekit test notes.sh -j 1 --json',
    );
    expect({ exitCode, ...JSON.parse(stdout).solutions[0].cases[0] }).toMatchObject({
      exitCode: 2,
      verdict: 'JE',
      message: expect.stringContaining('TMPDIR'),
    });
  });

  test.each(['size=4k', 'ro'])('a cache mounted with %s changes no verdict', async (options) => {
    const script = 'XDG_CACHE_HOME=$PWD/disk judgekit test a.sh a.ts';
    expect(await withDisk(makeFolder(FILES), options, script)).toMatchObject({ exitCode: 0, stderr: '' });
  });

  test.each(['init disk/new', 'export --format oj --out disk/new', 'test a.sh --html disk/new >/dev/null'])(
    '%s names the cause and leaves no file behind',
    async (line) => {
      const script = `judgekit ${line}; echo $?; find disk -type f`;
      expect(await withDisk(makeFolder(FILES), 'size=8k', script)).toMatchObject({
        stdout: '2',
        stderr: expect.stringMatching(/: the disk is full\.\nFree some space.*$/),
      });
    },
  );
});

test.each(['show', 'gen --out made -p', 'run a.sh -p'])(
  'an error of %s shows control codes and CI commands as text',
  async (line) => {
    const { stderr, exitCode } = await judgekit([...line.split(' '), '\x1b[2J\n::error::x'], {
      cwd: makeFolder(FILES),
    });
    expect(exitCode).toBe(2);
    expect(stderr).toContain('"\\x1b[2J\n\\x3a:error::x"');
  },
);
