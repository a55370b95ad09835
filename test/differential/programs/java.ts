import type { Programs } from '../cases.ts';

const SUM = `static long sum(InputStream stream) {
  try { StreamTokenizer in = new StreamTokenizer(new BufferedReader(new InputStreamReader(stream))); in.nextToken(); long s = 0;
    for (int n = (int) in.nval; n > 0; n--) { in.nextToken(); s += (long) in.nval; } return s;
  } catch (IOException e) { throw new UncheckedIOException(e); } }`;
const PRINT = 'System.out.println(sum(System.in));';

function write(name: string, body: string, members = '') {
  return {
    [`${name}.java`]: `import java.io.*;\nimport java.util.*;\npublic class ${name} {\n${SUM}\n${members}\npublic static void main(String[] args) throws Exception { ${body} }\n}`,
  };
}

/** Beyond the first case, it is right only if a hash set keeps its keys in order, as a resident's hash codes do. */
function writeOrderDependent(name: string, key: string) {
  return write(
    name,
    `long s = sum(System.in); List<Object> keys = new ArrayList<>(); while (keys.size() < 20) keys.add(${key});
Set<Object> set = new HashSet<>(1 << 16); set.addAll(keys); System.out.println(s == 6 || keys.equals(new ArrayList<>(set)) ? s : 1);`,
  );
}

export const JAVA: Programs = {
  sound: {
    ...write(
      'StaticState',
      'System.out.println(total += first);',
      'static long total, first = sum(System.in); // 总和',
    ),
    ...write('Exits', `try { ${PRINT} System.exit(0); } finally { System.out.println("more"); }`),
    ...write(
      'Descriptors',
      'PrintWriter out = new PrintWriter(new FileOutputStream(FileDescriptor.out)); out.println(sum(new FileInputStream(FileDescriptor.in))); out.close();',
    ),
    ...write(
      'DeepStack',
      'new Thread(null, () -> System.out.println(sum(System.in) + dive(200000)), "", 1 << 27).start();',
      'static int dive(int n) { return n == 0 ? 0 : dive(n - 1); }',
    ),
    ...write(
      'ShutdownHook',
      'long s = sum(new FileInputStream("/dev/stdin")); Runtime.getRuntime().addShutdownHook(new Thread(() -> System.out.println(s)));',
    ),
    ...write(
      'GlobalSettings',
      `if (System.getProperty("seen") != null || !new File("notes").createNewFile() || Locale.getDefault() == Locale.GERMANY) return;
System.setProperty("seen", "yes"); Locale.setDefault(Locale.GERMANY); ${PRINT} System.setOut(new PrintStream("notes")); System.in.close();`,
    ),
    ...write(
      'Daemon',
      `Thread t = new Thread(() -> { try { Thread.sleep(30000); } catch (InterruptedException e) {} System.out.println("late"); }); t.setDaemon(true); t.start(); ${PRINT}`,
    ),
    ...write('HashesArray', `new HashSet<int[]>().add(new int[1]); ${PRINT}`),
  },
  neverFast: ['Exits.java', 'ShutdownHook.java', 'GlobalSettings.java', 'Daemon.java', 'HashesArray.java'],
  broken: {
    ...writeOrderDependent('ArrayOrder', 'new int[1]'),
    ...writeOrderDependent('LambdaOrder', '(Runnable) () -> keys.add(s)'),
    ...writeOrderDependent('BuilderOrder', 'new StringBuilder()'),
    ...write('Unflushed', 'new PrintWriter(System.out).println(sum(System.in));'),
    ...write(
      'Throws',
      'long s = sum(System.in); System.out.println(s); Math.toIntExact(s); if (s < 0) Runtime.getRuntime().halt(3);',
    ),
    ...write(
      'ThreadThrows',
      'new Thread(() -> System.out.println(Math.toIntExact(sum(System.in)))).start();',
    ),
    ...write('Syntax', 'int s = sum(System.in)'),
  },
};
