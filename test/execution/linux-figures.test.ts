import { execaSync } from 'execa';
import { describe, expect, test, vi } from 'vitest';
import { MEBIBYTE } from '../../model/limits.ts';
import { testWith } from '../support/toolchains.ts';
import { compileC, launch, processesWith, shell, uniqueSeconds } from './launch.ts';

const SPIN =
  'void spin(double s){struct timespec t;do clock_gettime(CLOCK_THREAD_CPUTIME_ID,&t);while(t.tv_sec+t.tv_nsec/1e9<s);}';
const HOLD = 'void hold(long mb){memset(malloc(mb<<20),1,mb<<20);}';

describe.runIf(process.platform === 'linux')('the Linux launcher', () => {
  testWith('gcc', 'time')("reports GNU time's peak memory, not the harness's", async () => {
    const { run } = await launch('linux');
    const program = compileC(`${HOLD} int main(int c,char**v){hold(atoi(v[1]));}`);
    for (const megabytes of ['0', '60']) {
      const expectedBytes =
        1024 * Number(execaSync('time', ['-f', '%M', program.words[0], megabytes]).stderr);
      const { peakBytes } = await run(program, {}, { args: [megabytes] });
      expect(Math.abs(peakBytes - expectedBytes)).toBeLessThan(MEBIBYTE);
    }
  });

  testWith('gcc')('counts the CPU time of threads, children and orphans', async () => {
    const { run } = await launch('linux');
    const program = compileC(`${SPIN} void*work(void*a){spin(0.1);} int main(){
      int done[2]; char c; pthread_t t; pipe(done);
      if(!fork()){if(!fork()){setsid();spin(0.1);write(done[1],"x",1);sleep(20);} spin(0.1);_exit(0);}
      pthread_create(&t,0,work,0);pthread_join(t,0);wait(0);read(done[0],&c,1);}`);
    const { cpuMs } = await run(program);
    expect(cpuMs).toBeGreaterThanOrEqual(300);
    expect(cpuMs).toBeLessThan(390);
  });

  testWith('gcc')('stops children whose time or memory passes the limit only together', async () => {
    const { run } = await launch('linux');
    const spinners = compileC(
      `${SPIN} int main(){for(int i=0;i<4;i++)if(!fork()){spin(0.15);break;} sleep(20);}`,
    );
    expect((await run(spinners, { cpuMs: 400 })).ending).toEqual({ kind: 'stopped', limit: 'cpu' });
    const holders = compileC(
      `${HOLD} int main(){for(int i=0;i<4;i++)if(!fork()){hold(30);break;} sleep(20);}`,
    );
    expect((await run(holders, { memoryBytes: 64 * MEBIBYTE })).ending).toEqual({
      kind: 'stopped',
      limit: 'memory',
    });
  });

  testWith('gcc')('watches the memory of a process whose first thread has ended', async () => {
    const { run } = await launch('linux');
    const program =
      compileC(`${HOLD} pthread_t first; void*work(void*a){pthread_join(first,0);hold(100);sleep(20);}
      int main(){pthread_t t;first=pthread_self();pthread_create(&t,0,work,0);pthread_exit(0);}`);
    expect((await run(program, { memoryBytes: 64 * MEBIBYTE })).ending).toEqual({
      kind: 'stopped',
      limit: 'memory',
    });
  });

  testWith('gcc')('counts memory that forks share once', async () => {
    const { run } = await launch('linux');
    const program = compileC(`${HOLD} int main(){hold(40);for(int i=0;i<4;i++)if(!fork())break; sleep(60);}`);
    // Every check of the wall limit follows a sample of the memory, so all five processes have been measured.
    const { ending, peakBytes } = await run(program, { cpuMs: 500, memoryBytes: 64 * MEBIBYTE });
    expect(ending).toEqual({ kind: 'stopped', limit: 'wall' });
    expect(peakBytes / MEBIBYTE).toBeCloseTo(42, -1);
  });

  test('ends a process that has left its group and cleared its environment', async () => {
    const { run } = await launch('linux');
    const seconds = uniqueSeconds();
    const { text } = await run(
      shell(
        `pid=$(setsid env -i sleep ${seconds} >&2 & echo $!); until grep -qx sleep /proc/$pid/comm; do :; done; echo seen`,
      ),
    );
    expect(text).toBe('seen\n');
    expect(processesWith(seconds)).toEqual([]);
  });

  testWith('gcc')('ends what the shortest run leaves, even behind parents that have gone', async () => {
    const { run } = await launch('linux');
    const seconds = uniqueSeconds();
    // Each generation ends at once, and only the last stays.
    const program = compileC(
      'int main(int c,char**v){for(int i=atoi(v[1]);i>0;i--)if(fork())_exit(0);setsid();sleep(20);}',
    );
    for (const generations of [1, 1, 2, 3, 1, 5, 40, 1]) {
      await run(program, {}, { args: [String(generations), seconds] });
      // The parked shells do not have the arguments yet, so only a stray is found.
      expect(processesWith(seconds)).toEqual([]);
    }
  });

  test('does not trust a newest pid that never changes', async () => {
    const { Children } = await import('../../execution/linux/children.ts');
    const frozen = vi.spyOn(Children.prototype, 'readNewestPid').mockReturnValue(300);
    const children = Children.adopt();
    try {
      expect(children.mayHaveStrays(1, 300, 1)).toBe(true);
      frozen.mockReturnValue(301);
      expect(children.mayHaveStrays(1, 301, 1)).toBe(false);
    } finally {
      frozen.mockRestore();
      children.close();
    }
  });

  testWith('gcc')('stops a program that keeps forking, and goes on', async () => {
    const { run } = await launch('linux');
    const seconds = uniqueSeconds();
    // Nine doublings: at most 512 processes, each of which ends by itself.
    const program = compileC(
      'int main(int c,char**v){if(c<2)return 0;for(int i=0;i<9;i++)if(!fork()&&i%3==0)setsid();sleep(20);}',
    );
    expect((await run(program, {}, { args: [seconds] })).ending).toEqual({
      kind: 'stopped',
      limit: 'processes',
    });
    expect(processesWith(seconds)).toEqual([]);
    expect((await run(program)).ending).toEqual({ kind: 'exited', code: 0 });
  });

  test('stops a program that fills its scratch folder', async () => {
    const { run } = await launch('linux');
    // Sparse files, which take no room.
    const { ending } = await run(shell('truncate -s 200M a b c; sleep 20'));
    expect(ending).toEqual({ kind: 'stopped', limit: 'output' });
  });
});
