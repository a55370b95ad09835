import { readdirSync } from 'node:fs';
import { totalmem } from 'node:os';
import { describe, expect, test, vi } from 'vitest';
import { readContentText, textContent } from '../../model/content.ts';
import { UserError } from '../../model/error.ts';
import { DEFAULT_LIMITS as limits, MEBIBYTE } from '../../model/limits.ts';
import { makeFolder } from '../support/folder.ts';
import { testWith } from '../support/toolchains.ts';
import { compileC, launch, processesWith, programOf, shell, uniqueSeconds } from './launch.ts';

const CLEAN = { kind: 'exited', code: 0 };

describe.each([...(process.platform === 'linux' ? ['linux'] : []), 'posix', 'portable'])(
  'the %s launcher',
  (name) => {
    test('is the one that was asked for', async () => {
      expect((await launch(name)).launcher.name).toBe(name);
    });

    test('tells an exit code from a signal', async () => {
      const { run } = await launch(name);
      expect((await run(shell('exit 139'))).ending).toEqual({ kind: 'exited', code: 139 });
      expect((await run(shell('exit 127'))).ending).toEqual({ kind: 'exited', code: 127 });
      expect((await run(shell('kill -SEGV $$'))).ending).toEqual({ kind: 'signalled', signal: 'SIGSEGV' });
      expect((await run(shell('kill -ABRT $$'))).ending).toEqual({ kind: 'signalled', signal: 'SIGABRT' });
    });

    test('hands over arguments as they are', async () => {
      const { run } = await launch(name);
      const args = ["it's", '$(echo no) `echo no` $HOME', '', 'a\nb', '题 *', '\\', '-n', '~', 'a=b', '#'];
      expect((await run(shell('printf "[%s]" "$@"'), {}, { args })).text).toBe(
        args.map((arg) => `[${arg}]`).join(''),
      );
    });

    test('copies, ignores or exhausts an input of any size, with nothing left from the run before', async () => {
      const { run } = await launch(name);
      const large = '0123456789'.repeat(1_000_000);
      const copy = shell('cat /dev/stdin >/dev/stdout');
      const path = `${makeFolder({ in: large })}/in`;
      expect((await run(copy, {}, { input: { kind: 'file', path } })).text === large).toBe(true);
      expect((await run(copy, {}, { input: textContent('short') })).text).toBe('short');
      expect((await run(copy)).text).toBe('');
      expect(await run(shell('echo ok'), {}, { input: textContent(large) })).toMatchObject({
        ending: CLEAN,
        text: 'ok\n',
      });
    });

    test('gives each run an empty scratch folder that is its TMPDIR', async () => {
      const { run } = await launch(name);
      const litter = shell(
        `ls -A; [ "$TMPDIR" = "$(pwd -P)" ] && echo same; mkdir -m 0 d; : >"$(printf '\\377')"; : >.x`,
      );
      for (let round = 0; round < 40; round++) expect((await run(litter)).text).toBe('same\n');
    });

    testWith('python3')('clears away folders nested deeper than a path can reach', async () => {
      const { run, launcher } = await launch(name);
      const nest =
        'import os\nprint(os.listdir())\nfor _ in range(300): os.mkdir("d" * 30); os.chdir("d" * 30)';
      const program = shell(`exec /usr/bin/env PATH=/usr/bin:/bin:"$PATH" python3 -c '${nest}'`);
      for (let round = 0; round < 2; round++)
        expect(await run(program)).toMatchObject({ ending: CLEAN, text: '[]\n' });
      launcher.release(program);
    });

    test('lays files in the scratch folder and collects regular files only', async () => {
      const { run } = await launch(name);
      const secret = makeFolder({ answer: 'secret' });
      const program = shell(`cat in/a >out/b; ln -s ${secret}/answer link; ln -s ${secret} dir; mkfifo fifo`);
      const collect = ['out/b', 'link', 'dir/answer', 'fifo', 'missing'];
      const { collected } = await run(
        program,
        {},
        { files: { 'in/a': textContent('x') }, folders: ['out'], collect },
      );
      expect(Object.keys(collected)).toEqual(['out/b']);
      expect(readContentText(collected['out/b'])).toBe('x');
    });

    test('stops an endless loop that ignores SIGTERM, and a sleep', async () => {
      const { run } = await launch(name);
      const loop = await run(shell('trap "" TERM; while :; do :; done'), { cpuMs: 100 });
      expect(loop.ending).toEqual({ kind: 'stopped', limit: name === 'portable' ? 'wall' : 'cpu' });
      expect((await run(shell('sleep 30'), { cpuMs: 50 })).ending).toEqual({
        kind: 'stopped',
        limit: 'wall',
      });
    });

    describe.skipIf(name === 'portable')('measuring', () => {
      const WORK = `void burn(int ms){while(clock()<ms*(CLOCKS_PER_SEC/1000));}
        void hold(int mb){volatile char*p=malloc(mb<<20);for(int i=0;i<mb<<20;i+=1024)p[i]=rand();}`;

      testWith('gcc')('gives CPU time and peak memory, with those of a child', async () => {
        const { run } = await launch(name);
        const program = compileC(`${WORK} int main(){if(fork())wait(0);else{hold(300);burn(900);}
          struct tms t;times(&t);printf("%ld ",(t.tms_cutime+t.tms_cstime)*1000/sysconf(_SC_CLK_TCK));}`);
        const { cpuMs, peakBytes, text } = await run(program);
        expect(cpuMs).toBeGreaterThanOrEqual(900);
        expect(cpuMs).toBeLessThan(Number(text.split(' ')[1]) + 150);
        expect(peakBytes / MEBIBYTE).toBeGreaterThanOrEqual(300);
        expect(peakBytes / MEBIBYTE).toBeLessThan(330);
      });

      test("charges neither a sleep nor the harness's own memory", async () => {
        const { cpuMs, wallMs, peakBytes } = await (await launch(name)).run(shell('sleep 0.4'));
        expect(cpuMs).toBeLessThan(200);
        expect(wallMs).toBeGreaterThan(300);
        expect(peakBytes).toBeLessThan(20 * MEBIBYTE);
      });

      testWith('gcc')('stops at the memory limit, which its processes share', async () => {
        const { run } = await launch(name);
        const program = compileC(`${WORK} int main(){fork();hold(50);sleep(30);}`);
        expect((await run(program, { memoryBytes: 80 * MEBIBYTE })).ending).toEqual({
          kind: 'stopped',
          limit: 'memory',
        });
      });

      testWith('gcc')('stops at the process limit', async () => {
        const { run } = await launch(name);
        const program = compileC('int main(){for(int i=0;i<300&&fork();i++);sleep(30);}');
        expect((await run(program)).ending).toEqual({ kind: 'stopped', limit: 'processes' });
      });
    });

    test('stops endless output, even where SIGXFSZ is ignored', async () => {
      const { run } = await launch(name);
      const flood = shell('trap "" XFSZ; yes | head -c 400000000; sleep 30');
      expect((await run(flood, { outputBytes: MEBIBYTE })).ending).toEqual({
        kind: 'stopped',
        limit: 'output',
      });
    });

    test('keeps a bounded part of 100 MB of stderr, which is not output', async () => {
      const { run } = await launch(name);
      const result = await run(shell('echo first >&2; yes | head -c 100000000 >&2; echo last >&2; echo 3'), {
        outputBytes: 1024,
      });
      expect(result).toMatchObject({ ending: CLEAN, text: '3\n' });
      expect(result.stderr).toMatch(/^first\n.{1,20000}\nlast\n$/s);
    });

    testWith('gcc')('lets the stack grow', async () => {
      const { run } = await launch(name);
      const deep = compileC(
        'int f(int n){volatile char pad[40];pad[0]=1;return n?f(n-1)+pad[0]:0;} int main(){printf("%d",f(700000));}',
      );
      expect((await run(deep, { memoryBytes: 256 * MEBIBYTE })).text).toBe('700000');
    });

    testWith('gcc')(
      'lets a program set its own stack limit, and start a thread under any memory limit',
      async () => {
        const { run } = await launch(name);
        const program = compileC(`#include <sys/resource.h>
        void*idle(void*a){return a;} int main(){pthread_t t;struct rlimit r;getrlimit(RLIMIT_STACK,&r);
        printf("%d %d",pthread_create(&t,0,idle,0),r.rlim_max>r.rlim_cur);}`);
        expect((await run(program, { memoryBytes: 4 * totalmem() })).text).toBe('0 1');
      },
    );

    test.runIf(process.platform === 'linux')('ends a background sleeper with its case', async () => {
      const { run } = await launch(name);
      const seconds = uniqueSeconds();
      expect(
        await run(shell(`sleep ${seconds} & until grep -qx sleep /proc/$!/comm; do :; done; echo ok`)),
      ).toMatchObject({
        ending: CLEAN,
        text: 'ok\n',
      });
      await vi.waitFor(() => expect(processesWith(seconds)).toEqual([]), 20_000);
    });

    test('survives a program that kills its own process group', async () => {
      const { run } = await launch(name);
      const program = shell('read word; [ "$word" = die ] && kill -KILL 0; echo alive');
      for (const word of ['live', 'die', 'live', 'live', 'die', 'die', 'live']) {
        const { ending } = await run(program, {}, { input: textContent(`${word}\n`) });
        expect(ending).toEqual(word === 'die' ? { kind: 'signalled', signal: 'SIGKILL' } : CLEAN);
      }
    });

    testWith('gcc')('starts every program with no signal ignored', async () => {
      const { run } = await launch(name);
      const program = compileC(
        'int main(){struct sigaction a;for(int s=1;s<32;s++)if(!sigaction(s,0,&a)&&a.sa_handler==SIG_IGN)printf("%d ",s);puts("end");}',
      );
      for (let round = 0; round < 8; round++) expect((await run(program)).text).toBe('end\n');
    });

    test('does not charge a program with its own failure to start', async () => {
      const { run } = await launch(name);
      await expect(run(programOf(['/no/such/program']))).rejects.toThrow(UserError);
    });

    test('rejects the run under way when it is closed', async () => {
      const { run, launcher } = await launch(name);
      const marks = makeFolder();
      const program = shell(`: >${marks}/started; sleep 30`);
      program.access.writablePaths.push(marks);
      const rejection = expect(run(program)).rejects.toThrow('closed');
      await vi.waitFor(() => expect(readdirSync(marks)).toEqual(['started']), 20_000);
      await launcher.close();
      await rejection;
    });

    describe('an interactive run', () => {
      const interact = (slot, solution, interactor, rest = {}) =>
        slot.runInteractive({
          solution: { program: solution, limits },
          interactor: { program: interactor, limits },
          transcribe: false,
          isDecisive: ({ ending }) => ending.code !== 0,
          hasFailed: ({ ending }) => ending.code !== 0,
          ...rest,
        });

      test('records what they say', async () => {
        const { slot } = await launch(name);
        const result = await interact(
          slot,
          shell('read n; echo $((n * 2))'),
          shell('echo 21; read n; [ $n = 42 ]'),
          { transcribe: true },
        );
        expect(result).toMatchObject({
          solution: { ending: CLEAN },
          interactor: { ending: CLEAN },
          transcript: '> 21\n< 42\n',
        });
      });

      test('does not leave the interactor waiting for a solution that cannot start', async () => {
        const { slot } = await launch(name);
        const interactor = { program: shell('read n'), limits: { ...limits, cpuMs: 3_600_000 } };
        await expect(interact(slot, programOf(['/no/such/program']), null, { interactor })).rejects.toThrow(
          UserError,
        );
      });

      test('lets the interactor judge what a failed solution sent before it sees the end', async () => {
        const { slot } = await launch(name);
        const [repliesAndQuits, quits] = [shell('echo 1; exit 1'), shell('exit 1')];
        const rejects = shell('read n; sleep 0.02; exit 2');
        for (let round = 0; round < (name === 'linux' ? 50 : 5); round++) {
          expect((await interact(slot, repliesAndQuits, rejects)).sawSolutionLeave).toBe(false);
          expect((await interact(slot, quits, rejects)).sawSolutionLeave).toBe(true);
        }
      });

      test('lets an interactor say goodbye to a solution that has left, but not for ever', async () => {
        const { slot } = await launch(name);
        const polite = await interact(
          slot,
          shell('true'),
          shell('cat >/dev/null; echo bye; sleep 1.2; echo bye'),
        );
        expect(polite.interactor.ending).toEqual(CLEAN);
        const endless = await interact(slot, shell('true'), shell('while echo more; do sleep 0.01; done'));
        expect(endless.interactor.ending).toEqual({ kind: 'signalled', signal: 'SIGPIPE' });
      });

      test('passes on the end of a stream that a live program has closed', async () => {
        const { slot } = await launch(name);
        const result = await interact(
          slot,
          shell('echo $(wc -l)'),
          shell('echo; echo; exec >&-; read n; [ $n = 2 ]'),
        );
        expect(result).toMatchObject({ solution: { ending: CLEAN }, interactor: { ending: CLEAN } });
      });
    });
  },
);
