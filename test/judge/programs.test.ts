import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { execa } from 'execa';
import { describe, expect, test, vi } from 'vitest';
import { PACKAGE_FOLDER } from '../../model/locations.ts';
import { compileC, processesWith, uniqueSeconds } from '../execution/launch.ts';
import { makeFolder } from '../support/folder.ts';
import { judgekit, judgekitJson } from '../support/judgekit.ts';
import { testWith } from '../support/toolchains.ts';

const C =
  '#include <signal.h>\n#include <stdio.h>\n#include <stdlib.h>\n#include <string.h>\n#include <time.h>\n#include <unistd.h>\n';
const CASE = { '1.in': '1 2\n', '1.out': '3\n' };

async function judge(file: string, source: string, flags: string[] = [], files = {}) {
  const cwd = makeFolder({ ...CASE, [file]: file.endsWith('.c') ? C + source : source, ...files });
  const { report, exitCode } = await judgekitJson(['test', file, ...flags], { cwd });
  expect(report.error).toBeUndefined();
  return { ...report.solutions[0].cases[0], exitCode };
}

describe.runIf(process.platform === 'linux')('verdicts', () => {
  const programs = [
    ['an endless loop', 'int main(){for(volatile int i=0;;);}', ['-t', '100ms'], 'TLE'],
    ['a sleep', 'int main(){puts("3");fflush(stdout);sleep(30);}', ['-t', '50ms'], 'TLE'],
    [
      'a wrong answer, then an endless loop',
      'int main(){puts("4");fflush(stdout);for(volatile int i=0;;);}',
      ['-t', '100ms'],
      'TLE',
    ],
    ['a wrong answer, then a crash', 'int main(){puts("4");fflush(stdout);abort();}', [], 'RE'],
    ['a right answer and exit code 1', 'int main(){puts("3");return 1;}', [], 'RE'],
    ['endless output', 'int main(){for(;;)puts("3333333333333333");}', [], 'OLE'],
    ['a little too much output', 'int main(){printf("3%2000s","");}', ['--output-limit', '1KB'], 'OLE'],
    [
      'a large allocation',
      'int main(){char*volatile p=malloc(200<<20);memset(p,1,200<<20);printf("%d",p[9]+2);}',
      ['--memory-limit', '64'],
      'MLE',
    ],
    [
      'a large allocation that is not used',
      'char a[1<<30];int main(){char*volatile p=a;*p=1;puts("3");}',
      ['--memory-limit', '16'],
      'AC',
    ],
    [
      'a million frames',
      'int f(int n){volatile char p[64];p[0]=0;return n?f(n-1)+p[0]:3;}int main(){printf("%d",f(1000000));}',
      ['--memory-limit', '256'],
      'AC',
    ],
    [
      'endless recursion',
      'int f(int n){volatile char p[64];p[0]=0;return f(n+1)+p[0];}int main(){f(0);}',
      ['--memory-limit', '64'],
      'MLE',
    ],
  ];
  for (const [name, source, flags, verdict] of programs) {
    testWith('gcc')(`${name} is ${verdict}`, async () => {
      expect(await judge('sol.c', source, flags)).toMatchObject({
        verdict,
        exitCode: verdict === 'AC' ? 0 : 1,
      });
    });
  }

  testWith('gcc')('a tiny program is reported as tiny', async () => {
    const { verdict, peakBytes } = await judge('sol.c', 'int main(){puts("3");}', ['--memory-limit', '16']);
    expect(verdict).toBe('AC');
    expect(peakBytes).toBeLessThan(3e6);
  });

  testWith('gcc')('a crash names its signal and shows the end of stderr', async () => {
    const { message, detail } = await judge(
      'sol.c',
      'int main(){fputs("last words",stderr);raise(SIGSEGV);}',
    );
    expect(message).toContain('SIGSEGV');
    expect(detail.stderr).toBe('last words');
  });

  testWith('g++')('sanitized C++ fits in 256 MB', async () => {
    const flags = ['--memory-limit', '256', '--compile-flags', '-fsanitize=address,undefined'];
    expect((await judge('sol.cpp', '#include <cstdio>\nint main(){puts("3");}', flags)).verdict).toBe('AC');
  });

  testWith('java')('Java fits in 256 MB, and a full heap is MLE', async () => {
    const java = (body: string) =>
      judge('Main.java', `public class Main{public static void main(String[] a){${body}}}`, [
        '--memory-limit',
        '256',
      ]);
    const temporary = 'try{java.io.File.createTempFile("abc","");}catch(Exception e){return;}';
    expect((await java(`${temporary}System.out.println(3);`)).verdict).toBe('AC');
    const fill = 'System.out.println(new long[100000000].length)';
    expect((await java(`${fill};`)).verdict).toBe('MLE');
    expect((await java(`new Thread(()->${fill}).start();`)).verdict).toBe('MLE');
  });

  test('a checker that crashes is JE, and one is not asked about a crash', async () => {
    const files = { 'check.sh': 'kill -SEGV $$' };
    expect(await judge('sol.sh', 'echo 3', ['--checker', 'check.sh'], files)).toMatchObject({
      verdict: 'JE',
      exitCode: 2,
    });
    expect(await judge('sol.sh', 'exit 1', ['--checker', 'check.sh'], files)).toMatchObject({
      verdict: 'RE',
      exitCode: 1,
    });
  });

  testWith('gcc')('a narrow miss of the time limit is run again', async () => {
    const source =
      'int main(int c,char**v){if(access(MARK,F_OK)){fclose(fopen(MARK,"w"));while(clock()<CLOCKS_PER_SEC*0.44);}puts("3");}';
    const flags = ['-t', '400ms', '--no-confine', '--compile-flags', `'-DMARK="${makeFolder()}/mark"'`];
    expect((await judge('sol.c', source, flags)).verdict).toBe('AC');
  });

  testWith('python3')('every warm failure is confirmed', async () => {
    const cwd = makeFolder({
      'sol.py': 'import sys\nprint("warm" if sys._getframe().f_back else input())',
      ...Object.fromEntries(
        [1, 2, 3, 4].flatMap((n) => [
          [`${n}.in`, `${n}`],
          [`${n}.out`, '4'],
        ]),
      ),
    });
    const { report } = await judgekitJson(['test', 'sol.py', '-j', '1'], { cwd });
    expect(report.solutions[0].cases.map(({ verdict }) => verdict)).toEqual(['WA', 'WA', 'WA', 'AC']);
  });

  test('a case that is killed among others, as for want of memory, is run again alone', async () => {
    const marks = makeFolder();
    const cwd = makeFolder({
      'sol.sh': `read me other; [ -e ${marks}/$me ] && exec echo 3; : >${marks}/$me; until [ -e ${marks}/$other ]; do sleep 0.01; done; kill -KILL $$`,
      ...{ '1.in': 'a b\n', '1.out': '3', '2.in': 'b a\n', '2.out': '3' },
    });
    const { report } = await judgekitJson(['test', 'sol.sh', '-j', '2', '--no-confine'], { cwd });
    expect(report.solutions[0].cases.map(({ verdict }) => verdict)).toEqual(['AC', 'AC']);
  });

  testWith('gcc')("a thread's wait for a core is not held against it", async () => {
    // Twelve rivals share its core, each in a session of its own since the kernel shares a core out by session.
    const core = /Cpus_allowed_list:\s*(\d+)/.exec(readFileSync('/proc/self/status', 'utf8'))[1];
    const cwd = makeFolder(CASE);
    const { words } = compileC(`void*work(void*a){while(clock()<CLOCKS_PER_SEC/8);puts("3");}
      int main(){pthread_t t;pthread_create(&t,0,work,0);pthread_join(t,0);}`);
    const spin = ['-c', core, 'timeout', '30', 'sh', '-c', 'while :; do :; done'];
    const rivals = Array.from({ length: 12 }, () =>
      execa('taskset', spin, { detached: true, reject: false }),
    );
    const { report } = await judgekitJson(['test', '-c', `taskset -c ${core} ${words[0]}`, '-t', '160ms'], {
      cwd,
    });
    for (const rival of rivals) rival.kill();
    await Promise.all(rivals);
    expect(report.solutions[0].verdict).toBe('AC');
  });

  test('an unconfined solution may remove its scratch folder', async () => {
    const cwd = makeFolder({
      ...CASE,
      '2.in': '',
      '2.out': '3',
      'sol.sh': ': >file && rm -r "$TMPDIR" && echo 3',
    });
    const { exitCode } = await judgekitJson(['test', 'sol.sh', '-j', '1', '--no-confine'], { cwd });
    expect(exitCode).toBe(0);
  });

  testWith('gcc')('a failure gets a hint where the program opens a file that it cannot have', async () => {
    const solve = 'int a=0,b=0;scanf("%d%d",&a,&b);printf("%d",a-b);}';
    const opening = '\nfopen("input.txt","r");\n';
    expect((await judge('sol.c', `int main(){${opening}${solve}`)).message).toContain('seems to open a file');
    expect(
      (await judge('sol.c', `int main(){\n#ifdef LOCAL${opening}#endif\n${solve}`)).message,
    ).not.toContain('file');
  });

  testWith('gcc')('a silent failure gets a hint where the program names a path in /tmp', async () => {
    const source = '#include <stdlib.h>\nint main(){char name[]="/tmp/sumXXXXXX";return mkstemp(name)<0;}';
    expect((await judge('sol.c', source)).message).toContain('It names a path in /tmp');
  });

  testWith('python3').each(['linux', 'posix', 'portable'])(
    'a busy interactor costs the solution no time under the %s launcher',
    async (launcher) => {
      const cwd = makeFolder({
        ...CASE,
        'sol.sh': 'read n; echo 3',
        'busy.py':
          'import time\nwhile time.process_time() < 1.6: pass\nprint(2, flush=True)\nexit(input() != "3")',
      });
      const { report } = await judgekitJson(['test', 'sol.sh', '--interactor', 'busy.py', '-t', '200ms'], {
        cwd,
        env: { JUDGEKIT_LAUNCHER: launcher },
      });
      expect(report.solutions[0].verdict).toBe('AC');
    },
  );

  testWith('python3')('nor does an interactor that sleeps', async () => {
    const files = { 'slow.py': 'import time\ntime.sleep(2)\nprint(2, flush=True)\nexit(input() != "3")' };
    const flags = ['--interactor', 'slow.py', '-t', '100ms'];
    expect((await judge('sol.sh', 'read n; echo 3', flags, files)).verdict).toBe('AC');
  });

  test.each([
    ['echo 4; exit 3', 'WA'],
    ['exit 3', 'RE'],
  ])('an interactor with an event loop gives `%s` %s', async (source, verdict) => {
    const files = { 'loop.js': 'process.exitCode = 1; process.stdin.on("data", () => process.exit());' };
    expect((await judge('sol.sh', source, ['--interactor', 'loop.js'], files)).verdict).toBe(verdict);
  });

  testWith('gcc')('too much in the scratch folder is OLE, however soon the program ends', async () => {
    const source =
      'int main(){for(char n[]="a";*n<"e"[0];++*n)ftruncate(fileno(fopen(n,"w")),200<<20);puts("3");}';
    expect((await judge('sol.c', source)).verdict).toBe('OLE');
  });

  test('a stack that the shell has capped is named, and a cap on locks does no harm', async () => {
    const cwd = makeFolder({ ...CASE, 'sol.sh': 'echo 3' });
    const under = async (limit: string) => {
      const words = [process.execPath, `${PACKAGE_FOLDER}/dist/judgekit.cjs`, 'test', 'sol.sh', '--json'];
      return JSON.parse(
        (await execa('bash', ['-c', `ulimit ${limit}; exec "$@"`, 'bash', ...words], { cwd })).stdout,
      );
    };
    expect((await under('-s 8192')).notices.join()).toContain('ulimit -s held the stack to 8');
    expect((await under('-x 100')).ok).toBe(true);
  });

  test("a built-in problem's shared code and its neighbours' solutions are hidden", async () => {
    const paths = 'package.json reference/principal-axes.ts cases/pca-top-k/solutions/accepted/numpy_svd.py';
    const command = `sh -c 'for path in ${paths}; do cat $path >/dev/null 2>&1 && echo $path >&2; done'`;
    const { report } = await judgekitJson(['test', '-p', 'pca-first', '-c', command, '--fail-fast'], {
      cwd: PACKAGE_FOLDER,
    });
    expect(report.solutions[0].cases[0].detail.stderr).toBe('package.json\n');
  });

  test('a case that hits the wall limit among others is run again alone', async () => {
    // Each case waits for as long as it sees the other's mark.
    const marks = makeFolder();
    const source = `read me other; echo $me >>${marks}/starts; echo $$ >${marks}/$me; until [ -s ${marks}/$other ]; do sleep 0.01; done; while kill -0 $(cat ${marks}/$other); do sleep 0.2; done; echo 3`;
    const cwd = makeFolder({
      'sol.sh': source,
      '1.in': 'a b\n',
      '1.out': '3',
      '2.in': 'b a\n',
      '2.out': '3',
    });
    const { report } = await judgekitJson(['test', 'sol.sh', '-t', '200ms', '-j', '2', '--no-confine'], {
      cwd,
    });
    expect(report.solutions[0].cases.map(({ verdict }) => verdict)).toEqual(['AC', 'AC']);
    expect(readFileSync(`${marks}/starts`, 'utf8').trim().split('\n').length).toBeGreaterThan(2);
  });
});

describe.runIf(process.platform === 'linux')('a harness that is ended during a case', () => {
  test.each(['SIGINT', 'SIGTERM', 'SIGHUP', 'SIGKILL'])(
    'leaves no process and no file after %s',
    async (signal) => {
      const seconds = uniqueSeconds();
      const cwd = makeFolder({
        ...CASE,
        'sol.sh': `trap '' TERM INT; : >file; setsid sleep ${seconds} & sleep ${seconds}`,
      });
      const TMPDIR = makeFolder();
      const harness = judgekit(['test', 'sol.sh', '--json'], { cwd, env: { TMPDIR } });
      await vi.waitFor(() => expect(processesWith(seconds)).toHaveLength(2), 20_000);
      harness.kill(signal);
      const { exitCode, stdout } = await harness;
      if (signal !== 'SIGKILL')
        expect([exitCode, JSON.parse(stdout).ok, processesWith(seconds), readdirSync(TMPDIR)]).toEqual([
          130,
          false,
          [],
          [],
        ]);
      await vi.waitFor(() => expect([processesWith(seconds), readdirSync(TMPDIR)]).toEqual([[], []]), 20_000);
    },
  );
});

test.runIf(process.platform === 'linux').each(['linux', 'posix', 'portable'])(
  'a pause of the harness is not charged to the solution, under the %s launcher',
  async (JUDGEKIT_LAUNCHER) => {
    const marks = makeFolder();
    const source = `: >${marks}/started; until [ -e ${marks}/paused ]; do sleep 0.01; done; head -c 3000000 /dev/zero >&2; echo 3`;
    const harness = judgekit(['test', 'sol.sh', '-t', '800ms', '--no-confine', '--json'], {
      cwd: makeFolder({ ...CASE, 'sol.sh': source }),
      env: { JUDGEKIT_LAUNCHER },
    });
    await vi.waitFor(() => expect(readdirSync(marks)).toEqual(['started']), 20_000);
    process.kill(harness.pid, 'SIGSTOP');
    writeFileSync(`${marks}/paused`, '');
    // This is the pause itself, which must outlast the wall limit of 2.6 s.
    await sleep(2800);
    process.kill(harness.pid, 'SIGCONT');
    expect(JSON.parse((await harness).stdout).solutions[0].verdict).toBe('AC');
  },
);
