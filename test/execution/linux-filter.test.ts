import { chmodSync, statSync } from 'node:fs';
import { execa } from 'execa';
import { describe, expect, test, vi } from 'vitest';
import { findRefusal } from '../../execution/linux/refusals.ts';
import { PACKAGE_FOLDER } from '../../model/locations.ts';
import { makeFolder } from '../support/folder.ts';
import { testWith } from '../support/toolchains.ts';
import { compileC, launch, programOf } from './launch.ts';

describe.runIf(process.platform === 'linux')('a confined program', () => {
  test('cannot read the cache, though it may read the folder around it', async () => {
    const home = makeFolder({ 'judgekit/answer': 'secret', notes: 'notes' });
    vi.stubEnv('XDG_CACHE_HOME', home);
    const { run } = await launch('linux');
    expect(
      (await run(programOf(['/bin/cat', `${home}/judgekit/answer`, `${home}/notes`], [home]))).text,
    ).toBe('notes');
  });

  test.each([
    ['socket.socket(getattr(socket, family))', 'a Unix socket'],
    ['socket.socket()', undefined],
  ])('that is denied %s is taken to need %s', (call, expected) => {
    const stderr = `  File "/lib/multiprocessing/connection.py", line 591, in __init__
    self._socket = ${call}
  File "/lib/socket.py", line 232, in __init__
    _socket.socket.__init__(self, family, type, proto, fileno)
PermissionError: [Errno 13] Permission denied`;
    expect(findRefusal({ kind: 'exited', code: 1 }, stderr, programOf([]).access, null)).toBe(expected);
  });
});

describe.runIf(process.platform === 'linux' && process.arch === 'x64')('the seccomp filter', () => {
  testWith('gcc')('holds for 32-bit and x32 calls', async () => {
    const path = `${makeFolder({ own: 'x' })}/own`;
    chmodSync(path, 0o644);
    const before = statSync(path);
    const program = compileC(`#include <sys/mman.h>
      int call32(long n,long a,long b,long c){int r;__asm__ volatile("int $0x80":"=a"(r):"a"(n),"b"(a),"c"(b),"d"(c),"S"(0):"memory");return r;}
      int main(){
        char*low=mmap(0,8192,3,MAP_PRIVATE|MAP_ANONYMOUS|MAP_32BIT,-1,0);long path=(long)strcpy(low,"${path}");
        int*socketArgs=(int*)(low+4096);socketArgs[0]=2;socketArgs[1]=1;
        printf("chmod %d, ",call32(15,path,0600,0));
        printf("fchmodat %d, ",call32(306,-100,path,0600));
        printf("utime %d, ",call32(30,path,(long)socketArgs,0));
        printf("socket %d, ",call32(359,2,1,0));
        printf("socketcall %d, ",call32(102,1,(long)socketArgs,0));
        printf("io_uring %d, ",call32(425,0,0,0));
        printf("x32 chmod %ld",syscall(0x40000000|90,path,0600));
      }`);

    const { text, ending } = await (await launch('linux')).run(program);
    // A kernel that is built without 32-bit calls kills the program.
    if (ending.kind !== 'signalled')
      expect(text).toBe(
        'chmod 0, fchmodat 0, utime 0, socket -13, socketcall -13, io_uring -38, x32 chmod -1',
      );
    expect(statSync(path)).toMatchObject({ mode: before.mode, mtimeMs: before.mtimeMs });
  });

  /** Judges under an outer filter, as a container sets one, that gives the seccomp call this answer. */
  async function judgeUnderFilter(answer: string, flags: string, source: string) {
    const wrapper = compileC(`#include <linux/filter.h>
      #include <linux/seccomp.h>
      #include <sys/prctl.h>
      int main(int argc,char**argv){
        struct sock_filter rules[]={{0x20,0,0,0},{0x15,0,1,317},{6,0,0,${answer}},{6,0,0,SECCOMP_RET_ALLOW}};
        struct sock_fprog filter={4,rules};int status;
        prctl(PR_SET_NO_NEW_PRIVS,1,0,0,0);
        if(syscall(317,1,${flags},&filter)<0)return 99;
        if(!fork())execv(argv[1],argv+1);
        wait(&status);return WEXITSTATUS(status);
      }`);
    const cwd = makeFolder({
      'sol.c': `#include <stdio.h>\nint main(){${source}}`,
      '1.in': '',
      '1.out': '3',
    });
    const args = [process.execPath, `${PACKAGE_FOLDER}/dist/judgekit.cjs`, 'test', 'sol.c'];
    return execa(wrapper.words[0], args, { cwd, reject: false, all: true });
  }

  testWith('gcc')('is known not to be loaded, though another filter is', async () => {
    expect(await judgeUnderFilter('SECCOMP_RET_ERRNO', '0', 'puts("3");')).toMatchObject({
      exitCode: 2,
      all: expect.stringContaining('refuses a seccomp filter'),
    });
  });

  testWith('gcc')('works below a filter that has a listener, where tmpfile is not charged', async () => {
    const judge = (source: string) =>
      judgeUnderFilter('SECCOMP_RET_ALLOW', 'SECCOMP_FILTER_FLAG_NEW_LISTENER', source);
    expect((await judge('puts("3");')).exitCode).toBe(0);
    expect(await judge('fputs("x",tmpfile());puts("3");')).toMatchObject({
      exitCode: 2,
      all: expect.stringContaining('tmpfile()'),
    });
  });
});
