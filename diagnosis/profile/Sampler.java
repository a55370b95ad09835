package judgekit;

import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.RandomAccessFile;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadInfo;
import java.lang.management.ThreadMXBean;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.HashMap;
import java.util.Map;

/**
 * Runs a main class and samples the stack of its busiest thread. The arguments are the name of the samples' file and
 * the class. See sampler.ts for the format.
 */
public final class Sampler extends Thread {
  private static final int MOST_FRAMES = 64;
  private static final int PERIOD_MS = 5;
  private static final String[] LIBRARY_PACKAGES = {"java.", "jdk.", "sun.", "kotlin.", "judgekit."};

  private final ThreadMXBean threads = ManagementFactory.getThreadMXBean();
  private final FileInputStream input = new FileInputStream(FileDescriptor.in);
  private final Map<Long, Long> cpuNanosByThread = new HashMap<>();
  private final ThreadGroup group = currentThread().getThreadGroup();
  private final OutputStream out;
  private long peakHeapBytes;
  private long shallowOutsideBytes;

  private Sampler(String samplesName) throws IOException {
    out = new FileOutputStream(samplesName);
    setDaemon(true);
  }

  public static void main(String[] args) throws Throwable {
    Method main = Class.forName(args[1], false, Sampler.class.getClassLoader()).getMethod("main", String[].class);
    main.setAccessible(true);
    new Sampler(args[0]).start();
    try {
      main.invoke(null, (Object) new String[0]);
    } catch (InvocationTargetException thrown) {
      throw thrown.getCause();
    }
  }

  @Override
  public void run() {
    try {
      while (true) {
        takeSample();
        sleep(PERIOD_MS);
      }
    } catch (IOException | InterruptedException | OutOfMemoryError stopped) {
      // The samples so far stand.
    }
  }

  private void takeSample() throws IOException {
    Thread[] live = new Thread[256];
    ThreadInfo busiest = null;
    long mostNanos = -1;
    // On a tie the newest thread wins: the main one has as a rule only started it.
    for (int index = group.enumerate(live) - 1; index >= 0; index--) {
      if (live[index] == this) continue;
      long id = live[index].getId();
      long nanos = threads.getThreadCpuTime(id);
      Long before = cpuNanosByThread.put(id, nanos);
      long spentNanos = before == null ? nanos : nanos - before;
      if (spentNanos <= mostNanos) continue;

      ThreadInfo info = threads.getThreadInfo(id, MOST_FRAMES);
      if (info == null || info.getStackTrace().length == 0) continue;
      busiest = info;
      mostNanos = spentNanos;
    }
    if (busiest == null) return;

    // Counting a deep stack would take too long. Its size shows as growth of the memory outside the heap.
    StackTraceElement[] frames = busiest.getStackTrace();
    Runtime runtime = Runtime.getRuntime();
    peakHeapBytes = Math.max(peakHeapBytes, runtime.totalMemory() - runtime.freeMemory());
    long memoryBytes = readResidentBytes();
    if (frames.length < MOST_FRAMES || shallowOutsideBytes == 0) shallowOutsideBytes = memoryBytes - peakHeapBytes;
    long stackBytes = Math.max(0, memoryBytes - peakHeapBytes - shallowOutsideBytes);

    StringBuilder line = new StringBuilder(mostNanos < 100_000 ? "waiting " : "running ");
    line.append(input.available()).append(' ').append(memoryBytes).append(' ').append(stackBytes).append(" 0");
    for (StackTraceElement frame : frames) {
      // The hidden class of a lambda has no file.
      if (isLibrary(frame) || frame.getFileName() == null) continue;
      line.append('\t').append(frame.getClassName()).append('/').append(frame.getFileName());
      line.append(':').append(frame.getLineNumber());
    }
    out.write(line.append('\n').toString().getBytes("UTF-8"));
  }

  private static boolean isLibrary(StackTraceElement frame) {
    for (String prefix : LIBRARY_PACKAGES) if (frame.getClassName().startsWith(prefix)) return true;
    return false;
  }

  /** 0 outside Linux. */
  private static long readResidentBytes() {
    byte[] bytes = new byte[4096];
    try (RandomAccessFile status = new RandomAccessFile("/proc/self/status", "r")) {
      String text = new String(bytes, 0, status.read(bytes), "ISO-8859-1");
      int start = text.indexOf("VmRSS:") + "VmRSS:".length();
      return 1024 * Long.parseLong(text.substring(start, text.indexOf("kB", start)).trim());
    } catch (IOException missing) {
      return 0;
    }
  }
}
