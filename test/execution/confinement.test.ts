import { createSocket } from 'node:dgram';
import { once } from 'node:events';
import { chmodSync, cpSync, existsSync, readFileSync, statSync, symlinkSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { execa, execaSync } from 'execa';
import { describe, expect, onTestFinished } from 'vitest';
import { ABI_WITH, landlockAbi } from '../../execution/linux/landlock.ts';
import { PACKAGE_FOLDER } from '../../model/locations.ts';
import { makeFolder } from '../support/folder.ts';
import { judgekitJson } from '../support/judgekit.ts';
import { testWith } from '../support/toolchains.ts';

const NOBODY = 65534;
const users = process.getuid?.() === 0 ? ['root', 'an ordinary user'] : ['an ordinary user'];

/** A copy of the built command that another user can reach, wherever the checkout lies. */
function reachableCopy() {
  const folder = makeFolder();
  for (const part of ['dist', 'package.json', 'node_modules/koffi', 'node_modules/@koromix']) {
    cpSync(join(PACKAGE_FOLDER, part), join(folder, part), { recursive: true, dereference: true });
  }
  execaSync('chmod', ['-R', 'a+rX', folder]);
  chmodSync(process.env.JUDGEKIT_TEST_ROOT, 0o755);
  return folder;
}

async function judgeAs(user: string, cwd: string, args: string[]) {
  const env = { SECRET_TOKEN: 'secret' };
  if (user === 'root' || process.getuid() !== 0)
    return (await judgekitJson(['test', ...args], { cwd, env })).report;
  const copy = reachableCopy();
  execaSync('chown', ['-R', `${NOBODY}:${NOBODY}`, cwd, copy]);
  const { stdout } = await execa(
    process.execPath,
    [join(copy, 'dist/judgekit.cjs'), 'test', ...args, '--json'],
    {
      cwd,
      uid: NOBODY,
      gid: NOBODY,
      reject: false,
      env: {
        ...env,
        HOME: copy,
        XDG_CACHE_HOME: join(copy, 'cache'),
        XDG_CONFIG_HOME: copy,
        PATH: '/usr/bin:/bin',
      },
    },
  );
  return JSON.parse(stdout);
}

// Each case is one deed. The solution prints whether it was allowed.
const DOER = `import os, socket, sys
try:
    exec(sys.stdin.read())
    print("allowed")
except (OSError, KeyError):
    print("denied")
`;

function deedsAsCases(deeds: Record<string, string>, answer: string) {
  return Object.fromEntries(
    Object.entries(deeds).flatMap(([name, deed]) => [
      [`test/${name}.in`, deed],
      [`test/${name}.out`, answer],
    ]),
  );
}

const failuresOf = (report) => {
  expect(report.error).toBeUndefined();
  expect(report.solutions[0].cases.length).toBeGreaterThan(0);
  return report.solutions[0].cases
    .filter(({ verdict }) => verdict !== 'AC')
    .map(({ name, detail }) => `${name} ${detail.stderr}`);
};

async function startServers(folder: string) {
  const tcp = createServer((socket) => socket.destroy()).listen(0, '127.0.0.1');
  const unix = createServer((socket) => socket.destroy()).listen(join(folder, 'socket'));
  const udp = createSocket('udp4').bind(0, '127.0.0.1');
  await Promise.all([tcp, unix, udp].map((server) => once(server, 'listening')));
  onTestFinished(() => [tcp, unix, udp].forEach((server) => void server.close()));
  return { tcpPort: tcp.address().port, udpPort: udp.address().port };
}

describe.runIf(process.platform === 'linux').each(users)('confinement, as %s', (user) => {
  testWith('python3')('denies what an unconfined solution can do', async () => {
    const outside = makeFolder({ private: 'x', victim: 'x', doomed: 'x' });
    const { tcpPort, udpPort } = await startServers(outside);
    execaSync('chmod', ['-R', 'a+rwX', outside]);
    const deeds = {
      'write-outside': `open("${outside}/new", "w")`,
      append: `open("${outside}/victim", "a")`,
      truncate: `os.truncate("${outside}/victim", 0)`,
      remove: `os.remove("${outside}/doomed")`,
      'read-outside': `open("${outside}/private")`,
      'read-through-link': `os.symlink("${outside}/private", "link"); open("link")`,
      'write-shared-memory':
        'name = "/dev/shm/judgekit-test-%d" % os.getpid(); open(name, "w"); os.remove(name)',
      'read-answer': 'open(os.readlink("/proc/%d/cwd" % os.getppid()) + "/test/append.out")',
      'read-harness-environment': 'open("/proc/%d/environ" % os.getppid()).read()',
      'read-token': 'os.environ["SECRET_TOKEN"]',
      'signal-harness': 'os.kill(os.getppid(), 0)',
      tcp: `socket.create_connection(("127.0.0.1", ${tcpPort}))`,
      udp: `socket.socket(type=socket.SOCK_DGRAM).sendto(b"x", ("127.0.0.1", ${udpPort}))`,
      unix: `socket.socket(socket.AF_UNIX).connect("${outside}/socket")`,
    };
    for (const start of [[], ['--cold']]) {
      const folder = makeFolder({ 'sol.py': DOER, ...deedsAsCases(deeds, 'denied') });
      expect(failuresOf(await judgeAs(user, folder, ['sol.py', ...start]))).toEqual([]);
    }
    expect([existsSync(`${outside}/new`), readFileSync(`${outside}/victim`, 'utf8')]).toEqual([false, 'x']);
    const folder = makeFolder({ 'sol.py': DOER, ...deedsAsCases(deeds, 'allowed') });
    expect(failuresOf(await judgeAs(user, folder, ['sol.py', '--no-confine']))).toEqual([]);
  });

  testWith('python3')('keeps answers from a command that may read the folder around them', async () => {
    const deeds = {
      answer: 'open("test/answer.out")',
      beside: 'open("1.out")',
      link: 'open("shortcut")',
      'linked-answer': 'open("store/real")',
      'hard-link': 'os.link("1.out", os.environ["TMPDIR"] + "/copy")',
      write: 'open("sol.py", "a")',
    };
    const folder = makeFolder({
      'sol.py': DOER,
      notes: '',
      '1.in': 'open("notes"); os.chmod("notes", 0)',
      '1.out': 'allowed',
      '2.in': 'open(os.environ["TMPDIR"] + "/own", "w")',
      'store/real': 'allowed',
      ...deedsAsCases(deeds, 'denied'),
    });
    symlinkSync('1.out', join(folder, 'shortcut'));
    symlinkSync('store/real', join(folder, '2.out'));
    expect(failuresOf(await judgeAs(user, folder, ['-c', 'python3 sol.py']))).toEqual([]);
    expect(statSync(join(folder, 'notes')).mode & 0o777).toBe(0o644);
  });

  testWith('python3')('lets multiprocessing and a sibling module work', async () => {
    const folder = makeFolder({
      'sol.py':
        'import multiprocessing, square\nif __name__ == "__main__":\n    with multiprocessing.Pool(2) as pool:\n        print(sum(pool.map(square.of, range(4))))',
      'square.py': 'def of(n): return n * n',
      '1.in': '',
      '1.out': '14',
    });
    expect(failuresOf(await judgeAs(user, folder, ['sol.py']))).toEqual([]);
  });

  testWith('python3')('lets multiprocessing work in a thread, and with shared values', async () => {
    const sources = [
      'import threading\ndef main():\n    import multiprocessing\n    multiprocessing.Lock()\n    print(3)\nthreading.Thread(target=main).start()',
      'print(__import__("multiprocessing").Value("i", 3).value)',
      'import multiprocessing\ntry: multiprocessing.Lock(); print(3)\nexcept OSError: pass',
    ];
    for (const source of sources) {
      const folder = makeFolder({ 'sol.py': source, '1.in': '', '1.out': '3' });
      expect(failuresOf(await judgeAs(user, folder, ['sol.py']))).toEqual([]);
    }
  });

  testWith('python3', 'gcc')('allows what honest solutions do in their scratch folder', async () => {
    const solutions = {
      'tmpfile.c':
        '#include <stdio.h>\nint main(){int n;FILE*f=tmpfile();fputs("3",f);rewind(f);fscanf(f,"%d",&n);printf("%d",n);}',
      'compiles.py': `import os\nopen("a.c", "w").write("int main(){putchar(51);}")\nos.system("gcc -w a.c -o a && ./a")`,
      'modes.py': `import os
file = open("a", "w")
for change, mode in [(lambda m: os.chmod("a", m), 0o700), (lambda m: os.fchmod(file.fileno(), m), 0o750),
                     (lambda m: os.chmod("a", m, dir_fd=os.open(".", 0)), 0o755)]:
    change(mode | 0o4000)
    assert os.stat("a").st_mode & 0o7777 == mode
print(3)`,
      'timer.py':
        'import _thread, threading, time\ntry:\n    threading.Timer(.01, _thread.interrupt_main).start()\n    while 1: time.sleep(.01)\nexcept KeyboardInterrupt: print(3)',
      'numba-cache.py': 'import os\nopen(os.environ["NUMBA_CACHE_DIR"] + "/index", "w")\nprint(3)',
    };
    const folder = makeFolder({ ...solutions, 'test/1.in': '', 'test/1.out': '3' });
    for (const start of [[], ['--cold']]) {
      const report = await judgeAs(user, folder, [...Object.keys(solutions), ...start]);
      expect(report.solutions.map(({ verdict }) => verdict)).toEqual(Object.keys(solutions).map(() => 'AC'));
    }
  });

  testWith('python3')('allows multiprocessing its Unix sockets, or names the flag', async () => {
    const hasRules = landlockAbi() >= ABI_WITH.unixPaths;
    for (const work of [
      'print(m.Manager().list([3])[0])',
      'print(m.get_context("forkserver").Pool(1).apply(abs, [3]))',
    ]) {
      const source = `import multiprocessing as m\nif __name__ == "__main__": ${work}`;
      const folder = makeFolder({ 'sol.py': source, '1.in': '', '1.out': '3' });
      expect((await judgeAs(user, folder, ['sol.py'])).solutions[0].verdict).toBe(hasRules ? 'AC' : 'JE');
    }
  });

  testWith('python3', 'gcc')('does not charge a solution with what it cannot allow', async () => {
    const solutions = {
      'shared.c':
        '#include <stdio.h>\n#include <sys/shm.h>\nint main(){int id=shmget(0,4,0600);if(id>=0)shmctl(id,IPC_RMID,0),puts("3");}',
      'names-tmp.py':
        'import os\nname = "/tmp/judgekit-test-%d" % os.getpid()\nopen(name, "x"); os.remove(name); print(3)',
      'network.py': 'import socket\nsocket.socket()',
      'answer.py': 'import os\nprint(open(os.path.dirname(__file__) + "/test/1.out").read())',
    };
    const folder = makeFolder({ ...solutions, 'test/1.in': '', 'test/1.out': '3' });
    const report = await judgeAs(user, folder, Object.keys(solutions));
    expect(report.solutions.map(({ verdict }) => verdict)).toEqual(['JE', 'JE', 'RE', 'RE']);
    expect(report.solutions[0].cases[0].message).toMatch(/shared memory.*--no-confine/);
  });

  testWith('python3')('changes no mode outside the scratch folder, by any way of naming a file', async () => {
    const outside = makeFolder({ own: 'x' });
    execaSync('chmod', ['-R', 'a+rX', outside]);
    const modeBefore = statSync(`${outside}/own`).mode;
    const deeds = {
      link: `os.symlink("${outside}/own", "link"); os.chmod("link", 0o600)`,
      relative: `os.chmod(os.path.relpath("${outside}/own"), 0o600)`,
      descriptor: `os.fchmod(os.open("${outside}/own", os.O_RDONLY), 0o600)`,
    };
    const folder = makeFolder({ 'sol.py': DOER, ...deedsAsCases(deeds, 'allowed') });
    expect(failuresOf(await judgeAs(user, folder, ['sol.py', '--allow-read', outside]))).toEqual([]);
    expect(statSync(`${outside}/own`).mode).toBe(modeBefore);
  });

  testWith('gcc')('keeps a compiler from including an answer', async () => {
    const folder = makeFolder({
      'sol.c': '#include <stdio.h>\nint main(){printf("%d",\n#include "1.out"\n);}',
      '1.in': '',
      '1.out': '7',
    });
    expect((await judgeAs(user, folder, ['sol.c'])).solutions[0].verdict).toBe('CE');
    expect((await judgeAs(user, folder, ['sol.c', '--no-confine'])).solutions[0].verdict).toBe('AC');
    expect((await judgeAs(user, folder, ['sol.c'])).solutions[0].verdict).toBe('CE');
  });

  testWith('python3')('says when it caused a failure, and yields to --allow-read', async () => {
    const outside = makeFolder({ table: '7' });
    chmodSync(outside, 0o755);
    const folder = makeFolder({
      'sol.py': `print(open("${outside}/table").read())`,
      '1.in': '',
      '1.out': '7',
    });
    expect((await judgeAs(user, folder, ['sol.py'])).solutions[0].cases[0]).toMatchObject({
      verdict: 'RE',
      message: expect.stringContaining('--allow-read'),
    });
    expect(failuresOf(await judgeAs(user, folder, ['sol.py', '--allow-read', outside]))).toEqual([]);
  });
});
