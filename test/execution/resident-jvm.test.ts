import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { makeFolder } from '../support/folder.ts';
import { judgekit, judgekitJson } from '../support/judgekit.ts';
import { testWith } from '../support/toolchains.ts';

const javaTest = process.platform === 'linux' ? testWith('javac') : testWith('javac').skip;
const SLOW = { timeout: 300_000 };
const ODD_CASE = 10;

/** Case N holds the number N, and so does its answer. */
function writeCases(count: number) {
  const names = Array.from({ length: count }, (_, index) => index + 1);
  return makeFolder(
    Object.fromEntries(names.flatMap((n) => ['in', 'out'].map((ending) => [`${n}.${ending}`, `${n}\n`]))),
  );
}

function writeSource(body: string) {
  return `import java.io.*;
import java.util.*;
public class Main {
  static int runs;
  ${body.includes('Side') ? 'enum Side { LEFT }' : ''}
  static int read(InputStream in) throws IOException { return Integer.parseInt(new BufferedReader(new InputStreamReader(in)).readLine()); }
  static int dive(int depth) { return depth == 0 ? 0 : dive(depth - 1) + 1; }
  public static void main(String[] args) throws Exception { ${body} }
}`;
}

/** Does something more on one case, after it has printed the right answer. */
const onOddCase = (code: string) =>
  `int n = read(System.in); System.out.println(n); if (n == ${ODD_CASE}) { ${code} }`;

async function judge(body: string, flags: string[] = [], { count = 20, env = {} } = {}) {
  const cwd = makeFolder({ 'Main.java': writeSource(body) });
  const args = ['test', 'Main.java', '-p', writeCases(count), '-j', '1', ...flags];
  const { report } = await judgekitJson(args, { cwd, env });
  const { cases } = report.solutions[0];
  const list = (isListed) => cases.filter(isListed).map(({ name }) => Number(name));
  return {
    cases,
    plain: list(({ warm }) => !warm),
    failures: cases
      .filter(({ verdict }) => verdict !== 'AC')
      .map(({ name, verdict }) => `${name} ${verdict}`),
  };
}

javaTest.each([
  ['static state', 'System.out.println(read(System.in) + runs++);'],
  ['System.exit', 'System.out.println(read(System.in)); System.exit(0); System.out.println("more");'],
  [
    'FileDescriptor, closed at the end',
    'try (InputStream in = new FileInputStream(FileDescriptor.in); PrintWriter out = new PrintWriter(new FileOutputStream(FileDescriptor.out))) { out.println(read(in)); }',
  ],
  [
    '/dev/stdin and /dev/stdout',
    'new PrintStream("/dev/stdout").println(read(new FileInputStream("/dev/stdin")));',
  ],
  [
    'a thread with a deep stack that exits while main waits',
    'int n = read(System.in); Thread t = new Thread(null, () -> { System.out.println(dive(50000 + n) - 50000); System.exit(0); }, "", 1 << 28); t.start(); t.join();',
  ],
  [
    'a thread that outlives main',
    'int n = read(System.in); Thread main = Thread.currentThread(); new Thread(() -> { try { main.join(); } catch (Exception e) {} System.out.println(n); }).start();',
  ],
  [
    'files, replaced streams and the usual locale',
    'Locale.setDefault(Locale.US); if (new File(".").list().length == 0) System.out.println(read(System.in)); System.setOut(new PrintStream("left")); System.setIn(null);',
  ],
  [
    'a set of objects that have their own hash codes',
    'class Key implements Cloneable { public int hashCode() { return 1; } Object copy() throws Exception { return super.clone(); } } new HashSet<Object>().add(new Key().copy()); System.out.println(read(System.in));',
  ],
  [
    'lambdas, concatenation, Scanner, printf and a map of integers',
    'int n = new Scanner(System.in).nextInt(); Main[] all = { new Main(), new Main() }; Arrays.sort(all, (a, b) -> all.length - n); Map<Integer, String> map = new HashMap<>(); System.out.printf("%s%n", map.computeIfAbsent(n, key -> key + " "));',
  ],
  [
    'a hash table, switches, an assertion and an equals that compares classes',
    'class Key { public int hashCode() { return 1; } public boolean equals(Object o) { return getClass() == o.getClass(); } } int n = read(System.in); assert n > 0; switch (n) { case 1: case 2: case 3: runs++; } switch (n) { case 1: case 1000: runs++; } n += 1000; System.out.println(n - 1001 + new HashSet<>(List.of(new Key(), new Key())).size());',
  ],
  ['bytes left in System.out', 'System.out.println(read(System.in)); System.out.write(55);'],
])('a resident JVM runs a solution with %s', SLOW, async (_, body) => {
  const { cases, plain, failures } = await judge(body);

  expect(failures).toEqual([]);
  // On a busy machine, one may take long enough to start plainly.
  expect(plain.length).toBeLessThan(5);
  expect(cases.filter(({ peakBytes }) => peakBytes !== null).map(({ name }) => Number(name))).toEqual(plain);
});

javaTest.each([
  ['halts', 'Runtime.getRuntime().halt(0);', 'AC'],
  ['exits with a code', 'System.exit(3);', 'RE'],
  ['throws', 'throw new AssertionError();', 'RE'],
  ['would print after its exit', 'try { System.exit(0); } finally { System.out.println("more"); }', 'AC'],
  ['catches its exit for ever', 'for (;;) try { System.exit(0); } catch (Throwable t) {}', 'AC'],
  ['hashes an object by its identity', 'new HashSet<Main>().add(new Main());', 'AC'],
  ['hashes a bare object', 'new HashSet<Object>().add(new Object());', 'AC'],
  ['hashes a lambda', 'new HashSet<Runnable>().add(() -> runs += n);', 'AC'],
  ['hashes an array on another thread', 'new Thread(() -> Objects.hash(List.of(new int[1]))).start();', 'AC'],
  ['changes the locale', 'Locale.setDefault(Locale.GERMANY);', 'AC'],
  ['sets the default handler', 'Thread.setDefaultUncaughtExceptionHandler((t, e) -> {});', 'AC'],
  [
    'leaves a thread',
    'Thread t = new Thread(() -> { try { Thread.sleep(30000); } catch (Exception e) {} }); t.setDaemon(true); t.start();',
    'AC',
  ],
  ['makes much garbage', 'for (int i = 0; i < 300; i++) runs += new byte[1 << 20].hashCode();', 'AC'],
  ['fills the heap', 'List<long[]> all = new ArrayList<>(); for (;;) all.add(new long[1 << 17]);', 'MLE'],
  ['passes the memory limit with its stack', 'try { dive(-1); } catch (StackOverflowError e) {}', 'MLE'],
  ['never ends', 'for (;;) runs++;', 'TLE'],
])('a case that %s starts plainly, and those before it fast', SLOW, async (_, code, verdict) => {
  const { plain, failures } = await judge(onOddCase(code), ['-t', '2', '--memory-limit', '256MB']);

  expect(failures).toEqual(verdict === 'AC' ? [] : [`${ODD_CASE} ${verdict}`]);
  expect(plain).toContain(ODD_CASE);
  expect(plain).not.toContain(ODD_CASE - 1);
});

javaTest.each([
  [
    'a shutdown hook',
    'Runtime.getRuntime().addShutdownHook(new Thread(() -> System.out.println("more")));',
    'WA',
  ],
  ['the hash code of a class', 'new HashSet<Object>().add(args.getClass());', 'AC'],
  ['the hash code of a class literal', 'new HashSet<Object>().add(Main.class);', 'AC'],
  ["the hash code of the library's enum", 'new HashSet<Object>().add(java.time.Month.of(n));', 'AC'],
  ['the hash code of an enum', 'new HashSet<Side>().add(Side.LEFT);', 'AC'],
  ['the identity of a small number', 'new IdentityHashMap<Integer, Integer>().put(n, n);', 'AC'],
  ['a property', 'System.setProperty("seen", "yes");', 'AC'],
  ['the time zone', 'TimeZone.setDefault(TimeZone.getTimeZone("Asia/Tokyo"));', 'AC'],
  ['another process', 'new ProcessBuilder("true").start().waitFor();', 'AC'],
])('a solution that may use %s always starts plainly', SLOW, async (_, code, verdict) => {
  const { plain, failures } = await judge(onOddCase(code));

  expect(failures).toEqual(verdict === 'AC' ? [] : [`${ODD_CASE} ${verdict}`]);
  expect(plain).toHaveLength(20);
});

javaTest(
  'a case that warms the library up is tried again, and leaves only its last output',
  SLOW,
  async () => {
    const body = 'System.out.printf("%d%n", new Scanner(System.in).nextInt()); System.err.print("once");';
    const cwd = makeFolder({ 'Main.java': writeSource(body) });
    const args = ['test', 'Main.java', '-p', writeCases(20), '-j', '1', '-v'];
    const { cases } = (await judgekitJson(args, { cwd })).report.solutions[0];

    expect(cases.map(({ verdict, stderr }) => `${verdict} ${stderr}`)).toEqual(Array(20).fill('AC once'));
    expect(cases.some(({ warm }) => warm)).toBe(true);
  },
);

javaTest('the peak is that of the hungriest case, and is shown as a lower bound', SLOW, async () => {
  const cwd = makeFolder({
    'Main.java': writeSource(onOddCase('Arrays.fill(new byte[80 << 20], (byte) 1);')),
  });
  const args = ['test', 'Main.java', '-p', writeCases(20), '-j', '1', '--html', 'page.html'];
  const { stdout } = await judgekit(args, { cwd });

  const [, peak, megabytes] = /peak (≥ ([\d.]+) MB)/.exec(stdout) ?? [];
  expect(Number(megabytes)).toBeGreaterThan(80);
  expect(readFileSync(join(cwd, 'page.html'), 'utf8')).toContain(peak);
});

javaTest('--max-slowdown compares only the times of new JVMs', SLOW, async () => {
  const cwd = makeFolder({ 'Main.java': writeSource(onOddCase('')) });
  const args = ['test', 'Main.java', '-p', writeCases(20)];
  const gate = (baseline) => [...args, '--baseline', baseline, '--max-slowdown', '100'];

  for (const words of [[...args, '--json-file', 'plain.json'], gate('plain.json')]) {
    const { report } = await judgekitJson(words, { cwd });
    expect(report.solutions[0].cases.map(({ warm }) => warm)).toEqual(Array(20).fill(undefined));
  }

  writeFileSync(join(cwd, 'fast.json'), String((await judgekit([...args, '--json'], { cwd })).stdout));
  const { stderr, exitCode } = await judgekit(gate('fast.json'), { cwd });
  expect(stderr).toContain('fast.json holds times from a resident JVM');
  expect(exitCode).toBe(2);
});

javaTest('a short run neither uses the resident JVM nor compiles it', SLOW, async () => {
  const cache = makeFolder();
  const { plain } = await judge(onOddCase(''), [], { count: 3, env: { XDG_CACHE_HOME: cache } });

  expect(plain).toEqual([1, 2, 3]);
  expect(readdirSync(join(cache, 'judgekit'))).not.toContain('jvm-glue');
});

javaTest('an interactive problem neither uses the resident JVM nor compiles it', SLOW, async () => {
  const cache = makeFolder();
  const tools = makeFolder({ 'interactor.sh': 'echo 7; read -r reply; test "$reply" = 7\n' });
  const flags = ['--interactor', join(tools, 'interactor.sh')];
  const { plain, failures } = await judge(onOddCase(''), flags, { env: { XDG_CACHE_HOME: cache } });

  expect(failures).toEqual([]);
  expect(plain).toHaveLength(20);
  expect(readdirSync(join(cache, 'judgekit'))).not.toContain('jvm-glue');
});

testWith('kotlinc', 'javac')('Kotlin reads each case afresh', SLOW, async () => {
  const cwd = makeFolder({
    'sol.kt':
      'var runs = 0\nfun main() { println(readLine()!!.toInt() + runs++); kotlin.system.exitProcess(0) }',
  });
  const { report } = await judgekitJson(['test', 'sol.kt', '-p', writeCases(20), '-j', '1'], { cwd });
  const { verdict, cases } = report.solutions[0];

  expect(verdict).toBe('AC');
  expect(cases.some(({ warm }) => warm)).toBe(process.platform === 'linux');
});
