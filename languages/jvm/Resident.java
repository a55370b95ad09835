package judgekit;

import java.io.*;
import java.lang.invoke.*;
import java.lang.ref.WeakReference;
import java.lang.reflect.Array;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.charset.Charset;
import java.util.*;

/**
 * Runs a solution's cases one after another, each with fresh classes, streams and main thread. It speaks the protocol
 * of execution/linux/reused-process.ts. Whenever a new virtual machine might have done otherwise, it asks for a plain start.
 *
 * Arguments: the folder of classes, the main class, and the most bytes of one thread's stack and of one case's objects.
 * It has no lambda and no regular expression, as they would double its start-up.
 */
public final class Resident {
  private static final long MOST_GARBAGE_BYTES = 16 << 20;
  /** A case may allocate this much, and a quarter, more than any that was sent to a plain start for its memory. */
  private static final long UNMEASURED_BYTES = 4 << 20;
  /** How long the other threads get to end after a call of `exit`. */
  private static final long EXIT_PATIENCE_NS = 200_000_000;
  private static final Runtime RUNTIME = Runtime.getRuntime();

  /** A solution's classes get these in place of FileDescriptor's. */
  public static FileDescriptor in, out, err;

  private static volatile Exit firstExit;
  private static volatile IdentityHashes identityHashes;

  /**
   * Tells whether a case has drawn an identity hash code, for which a new virtual machine would give another value.
   * This one takes them from a counter (-XX:hashCode=3), so every draw shows, whatever the object and whoever asks.
   * Linking hashes each fresh class, and only those draws are excused. The library also draws some as it warms up,
   * so a case that drew any gets another try: the solution's own draws come back, and the library's do not.
   */
  private static final class IdentityHashes {
    private final Set<Integer> excused = new TreeSet<>();
    private final int first = new Object().hashCode();

    synchronized void excuse(Object object) {
      excused.add(System.identityHashCode(object));
    }

    synchronized boolean wereDrawn() {
      int last = new Object().hashCode();
      int count = last - first - 1;
      for (int hash : excused) if (hash > first && hash < last) count--;
      return count != 0;
    }
  }

  static void excuseHash(Object object) {
    identityHashes.excuse(object);
  }

  /** A solution's classes call this and the next in place of LambdaMetafactory's. */
  public static CallSite metafactory(
      MethodHandles.Lookup caller, String name, MethodType type, MethodType erased, MethodHandle body, MethodType exact)
      throws Throwable {
    return excuseLambda(LambdaMetafactory.metafactory(caller, name, type, erased, body, exact));
  }

  public static CallSite altMetafactory(MethodHandles.Lookup caller, String name, MethodType type, Object... rest)
      throws Throwable {
    return excuseLambda(LambdaMetafactory.altMetafactory(caller, name, type, rest));
  }

  /** Only an instance leads to a lambda's class, so one is made from zeros. That runs none of the solution's code. */
  private static CallSite excuseLambda(CallSite site) throws Throwable {
    Object[] zeros = new Object[site.type().parameterCount()];
    for (int index = 0; index < zeros.length; index++)
      zeros[index] = Array.get(Array.newInstance(site.type().parameterType(index), 1), 0);
    excuseHash(site.getTarget().invokeWithArguments(zeros).getClass());
    return site;
  }

  /** A solution's classes call this in place of System's. */
  public static synchronized void exit(int code) {
    if (firstExit == null) firstExit = new Exit(code);
    Thread.currentThread().setUncaughtExceptionHandler(firstExit);
    throw firstExit;
  }

  /** Unwinds a thread. That may run code which a real exit would not, so it notes what had been written until then. */
  private static final class Exit extends Error implements Thread.UncaughtExceptionHandler {
    final int code;
    final long timeNs = System.nanoTime();
    final String writes = describeWrites();

    Exit(int code) {
      super(null, null, false, false);
      this.code = code;
    }

    public void uncaughtException(Thread thread, Throwable error) {}
  }

  /** The kernel's count of the bytes that this process has written, and the files in its folder. */
  private static String describeWrites() {
    try (InputStream file = new FileInputStream("/proc/self/io")) {
      byte[] bytes = new byte[256];
      String counts = new String(bytes, 0, file.read(bytes), "ISO-8859-1");
      StringBuilder writes = new StringBuilder(counts.substring(counts.indexOf("wchar"), counts.indexOf("syscr")));
      for (File entry : new File(".").listFiles()) writes.append(entry).append(entry.length());
      return writes.toString();
    } catch (IOException | RuntimeException error) {
      RUNTIME.halt(1);
      return null;
    }
  }

  private static final class MainThread extends Thread {
    private final Method main;
    boolean hasThrown = false;

    MainThread(Method main) {
      super("main");
      this.main = main;
    }

    public void run() {
      try {
        main.invoke(null, (Object) new String[0]);
      } catch (Throwable error) {
        hasThrown = !(error instanceof Exit || error.getCause() instanceof Exit);
      }
    }
  }

  public static void main(String[] args) throws IOException {
    InputStream commands = new FileInputStream("/proc/self/fd/5");
    OutputStream status = new FileOutputStream("/proc/self/fd/4");
    try {
      Resident resident = new Resident(args);
      status.write("ready\n".getBytes());

      byte[] ticket = new byte[8];
      while (commands.readNBytes(ticket, 0, ticket.length) == ticket.length) {
        String outcome = !resident.runCase() ? "repeat " : identityHashes.wereDrawn() ? "again " : "done ";
        status.write((outcome + new String(ticket) + "\n").getBytes());
        resident.collectGarbage();
      }
    } finally {
      RUNTIME.halt(1);
    }
  }

  private final SolutionClasses classes;
  private final String mainClass;
  private final long caseBytes;
  private final String outEncoding = findEncoding(System.out, "sun.stdout.encoding");
  private final String errEncoding = findEncoding(System.err, "sun.stderr.encoding");
  private final int bufferBytes = measureBuffer();
  private final boolean flushesLines = flushesLines();
  private final List<Object> settings = listSettings();
  private final List<Thread> ownThreads = listThreads();
  private long liveBytes = measureHeap();
  private long measuredBytes = 0;

  private Resident(String[] args) throws IOException {
    classes = new SolutionClasses(new File(args[0]), Long.parseLong(args[2]));
    mainClass = args[1];
    caseBytes = Long.parseLong(args[3]);
  }

  /** Whether it ended cleanly, as it would have in a new virtual machine. Ends this process if it is no longer fit for another case. */
  private boolean runCase() throws IOException {
    long startBytes = measureHeap();
    WeakReference<Object> untilCollection = new WeakReference<>(new Object());
    firstExit = null;

    try (FileInputStream input = new FileInputStream("/proc/self/fd/7");
        FileOutputStream output = new FileOutputStream("/proc/self/fd/8");
        FileOutputStream errors = new FileOutputStream("/proc/self/fd/2")) {
      in = input.getFD();
      out = output.getFD();
      err = errors.getFD();
      System.setIn(new BufferedInputStream(input));
      System.setOut(new PrintStream(new BufferedOutputStream(output, bufferBytes), flushesLines, outEncoding));
      System.setErr(new PrintStream(new BufferedOutputStream(errors, bufferBytes), flushesLines, errEncoding));

      ClassLoader loader = classes.createLoader();
      identityHashes = new IdentityHashes();
      Method main = loader.loadClass(mainClass).getMethod("main", String[].class);
      require(Modifier.isStatic(main.getModifiers()) && main.getReturnType() == void.class);
      main.setAccessible(true);
      MainThread thread = new MainThread(main);
      // None of the solution's code has run yet, so what was drawn until here does not count.
      identityHashes = new IdentityHashes();
      thread.start();
      awaitThreads(thread);
      require(settings.equals(listSettings()));

      // Only a plain start measures memory, so the hungriest cases get one.
      long allocatedBytes = measureHeap() - startBytes;
      boolean isHungriest = allocatedBytes > measuredBytes + measuredBytes / 4 + UNMEASURED_BYTES;
      if (isHungriest) measuredBytes = allocatedBytes;

      Exit exit = firstExit;
      return !thread.hasThrown
          && !isHungriest
          && untilCollection.get() != null
          && allocatedBytes <= caseBytes
          && (exit == null || (exit.code == 0 && exit.writes.equals(describeWrites())))
          // In a new virtual machine, closing System.in also turns /dev/stdin into /dev/null.
          && (!classes.namesDevice || (in.valid() && out.valid()));
    } catch (ReflectiveOperationException | InterruptedException error) {
      throw new IOException(error);
    }
  }

  /** Waits as a virtual machine does before it ends. No thread may be left then. */
  private void awaitThreads(Thread main) throws InterruptedException {
    for (Thread awaited = main; ; ) {
      awaited.join(20);

      List<Thread> left = listThreads();
      left.removeAll(ownThreads);
      awaited = null;
      for (Thread thread : left) if (!thread.isDaemon()) awaited = thread;
      if (left.isEmpty()) return;

      require(awaited != null);
      require(firstExit == null || System.nanoTime() - firstExit.timeNs < EXIT_PATIENCE_NS);
    }
  }

  /** Collecting only between cases lets the heap's growth count all that a case allocates. */
  private void collectGarbage() {
    if (measureHeap() - liveBytes < Math.min(MOST_GARBAGE_BYTES, caseBytes / 2)) return;
    System.gc();
    liveBytes = measureHeap();
  }

  private static long measureHeap() {
    return RUNTIME.totalMemory() - RUNTIME.freeMemory();
  }

  private static List<Thread> listThreads() {
    ThreadGroup root = Thread.currentThread().getThreadGroup().getParent();
    Thread[] threads = new Thread[root.activeCount() + 16];
    return new ArrayList<>(Arrays.asList(threads).subList(0, root.enumerate(threads)));
  }

  /** The global settings that `SolutionClasses` lets a solution change. */
  private static List<Object> listSettings() {
    return Arrays.asList(
        Locale.getDefault(),
        Locale.getDefault(Locale.Category.FORMAT),
        Locale.getDefault(Locale.Category.DISPLAY),
        Thread.getDefaultUncaughtExceptionHandler());
  }

  private static String findEncoding(PrintStream stream, String propertyBeforeJava18) {
    try {
      return PrintStream.class.getMethod("charset").invoke(stream).toString();
    } catch (ReflectiveOperationException error) {
      return System.getProperty(propertyBeforeJava18, Charset.defaultCharset().name());
    }
  }

  /** How System.out buffers decides what an unflushed stream loses, and differs between versions. */
  private static int measureBuffer() {
    for (int count = 0; ; count++) {
      System.out.write(' ');
      if (Integer.bitCount(count) == 1 && new File("/proc/self/fd/1").length() == count) return count;
      require(count < 1 << 16);
    }
  }

  private boolean flushesLines() {
    System.out.write('\n');
    return new File("/proc/self/fd/1").length() > bufferBytes;
  }

  /** Ends this process unless the condition holds. The case then starts plainly. */
  static void require(boolean condition) {
    if (!condition) RUNTIME.halt(1);
  }
}
