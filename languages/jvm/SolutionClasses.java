package judgekit;

import static judgekit.Resident.require;

import java.io.*;
import java.lang.reflect.Array;
import java.nio.ByteBuffer;
import java.util.*;

/** A solution's classes, checked and rewritten once. Only the parts of the library that keep no state are allowed. */
final class SolutionClasses {
  private static final List<String> PACKAGES = split(
      "java/io java/lang java/lang/runtime java/math java/nio java/nio/channels java/nio/charset java/nio/file"
          + " java/text java/time java/time/format java/time/temporal java/util java/util/concurrent"
          + " java/util/concurrent/atomic java/util/concurrent/locks java/util/function java/util/random"
          + " java/util/regex java/util/stream java/awt/geom");
  private static final List<String> OTHER_CLASSES = split(
      "java/awt/Point java/lang/reflect/Array java/lang/invoke/LambdaMetafactory"
          + " java/lang/invoke/StringConcatFactory");
  /** Of these classes, only the listed members are allowed. A real `exit` or `halt` ends this process. */
  private static final Map<String, List<String>> ONLY_MEMBERS = Map.of(
      "java/lang/System",
      split("in out err setIn setOut setErr exit arraycopy currentTimeMillis nanoTime lineSeparator getProperty"
          + " getenv getSecurityManager gc"),
      "java/lang/Runtime",
      split("getRuntime exit halt availableProcessors totalMemory freeMemory gc"),
      "java/lang/Class",
      split("desiredAssertionStatus getName getSimpleName getComponentType isInstance"));
  /** Starts of "class.member". */
  private static final List<String> REFUSED = split(
      "java/lang/ClassLoader java/lang/Process java/lang/Module java/lang/StackWalker java/lang/SecurityManager"
          + " java/lang/IO. java/lang/ThreadGroup java/lang/Thread.getName java/lang/Thread.getId"
          + " java/lang/String.intern java/io/Object java/util/ServiceLoader java/util/ResourceBundle"
          + " java/util/TimeZone.setDefault java/util/SimpleTimeZone java/nio/file/FileSystems"
          + " java/nio/channels/FileChannel.map java/nio/channels/FileChannel.lock"
          + " java/nio/channels/FileChannel.tryLock"
          // Its keys may be literals or small boxed numbers, which keep their hash codes from case to case.
          + " java/util/IdentityHashMap");
  /** Names that are refused wherever they stand, since a class may inherit or override them. */
  private static final List<String> REFUSED_NAMES = split(
      "finalize deleteOnExit allocateDirect getStackTrace getAllStackTraces activeCount threadId getThreadGroup"
          + " getContextClassLoader getUncaughtExceptionHandler java.class.path sun.java.command");
  private static final List<String> REDIRECTED = split(
      "java/lang/System.exit java/io/FileDescriptor.in java/io/FileDescriptor.out java/io/FileDescriptor.err"
          + " java/lang/invoke/LambdaMetafactory.metafactory java/lang/invoke/LambdaMetafactory.altMetafactory");
  private static final String THREAD_WITH_STACK = "(Ljava/lang/ThreadGroup;Ljava/lang/Runnable;Ljava/lang/String;J";
  /** The size of a constant after its tag, by tag (JVM specification, 4.4). Text has its own length. */
  private static final int[] CONSTANT_BYTES = {0, 0, 0, 4, 4, 8, 8, 2, 2, 4, 4, 4, 4, 0, 0, 3, 2, 4, 4, 2, 2};
  private static final int TEXT = 1, LONG = 5, DOUBLE = 6, CLASS = 7, FIELD = 9, INTERFACE_METHOD = 11;
  private static final byte LDC2_W = 0x14, INVOKESPECIAL = (byte) 0xb7;
  private static final int LDC = 0x12, LDC_W = 0x13, ALOAD_0 = 0x2a, IF_ACMPEQ = 0xa5, IF_ACMPNE = 0xa6,
      TABLESWITCH = 0xaa, LOOKUPSWITCH = 0xab, GETSTATIC = 0xb2, INVOKEVIRTUAL = 0xb6, INVOKEINTERFACE = 0xb9, WIDE = 0xc4;
  /** The size of an instruction, by opcode (JVM specification, 6.5). It is 0 where it varies. */
  private static final String INSTRUCTION_BYTES =
      "111111111111111123233222221111111111111111111111111111222221111111111111111111111111111111111111"
          + "1111111111111111111111111111111111113111111111111111111113333333333333333200111111333333355323113311043355";

  private final Map<String, byte[]> files = new HashMap<>();
  private final long stackBytes;
  private boolean hashes = false, holdsClass = false;
  /** The types of the library's fields and results that the solution uses. */
  private final Set<String> libraryTypes = new HashSet<>();
  boolean namesDevice = false;

  SolutionClasses(File folder, long stackBytes) throws IOException {
    this.stackBytes = stackBytes;
    readFolder(folder, "");
    for (Map.Entry<String, byte[]> file : files.entrySet()) file.setValue(rewrite(file.getValue()));
    // A class or one of the library's enums keeps its hash code once it has one, so `Resident` sees no draw.
    require(!(hashes && (holdsClass || holdsLibraryEnum())));
  }

  private boolean holdsLibraryEnum() throws IOException {
    try {
      for (String type : libraryTypes)
        if (Class.forName(type.replace('/', '.'), false, Resident.class.getClassLoader()).isEnum()) return true;
      return false;
    } catch (ClassNotFoundException error) {
      throw new IOException(error);
    }
  }

  private static List<String> split(String words) {
    return Arrays.asList(words.split(" "));
  }

  private void readFolder(File folder, String prefix) throws IOException {
    for (File file : folder.listFiles()) {
      String name = prefix + file.getName();
      if (file.isDirectory()) readFolder(file, name + "/");
      else if (name.endsWith(".class"))
        try (InputStream stream = new FileInputStream(file)) {
          files.put(name.substring(0, name.length() - ".class".length()), stream.readAllBytes());
        }
    }
  }

  private boolean allows(String owner, String member) {
    if (files.containsKey(owner) || owner.startsWith("[") || owner.startsWith("kotlin/")) return true;
    if (ONLY_MEMBERS.containsKey(owner)) return ONLY_MEMBERS.get(owner).contains(member);

    String name = owner + "." + member;
    for (String start : REFUSED) if (name.startsWith(start)) return false;
    return OTHER_CLASSES.contains(owner) || PACKAGES.contains(owner.substring(0, owner.lastIndexOf('/')));
  }

  /** Checks what a class refers to. Constants are only added, so no offset in its code moves. */
  private byte[] rewrite(byte[] bytes) throws IOException {
    ByteBuffer file = ByteBuffer.wrap(bytes);
    int count = file.getChar(8);
    int[] offsets = new int[count];
    String[] texts = new String[count];
    boolean[] givesClass = new boolean[count], takesClass = new boolean[count];
    int end = 10;
    for (int index = 1; index < count; index++) {
      int tag = bytes[end];
      offsets[index] = end + 1;
      givesClass[index] = tag == CLASS;
      if (tag == TEXT) {
        texts[index] = new DataInputStream(new ByteArrayInputStream(bytes, end + 1, bytes.length)).readUTF();
        require(!REFUSED_NAMES.contains(texts[index]));
        namesDevice |= texts[index].startsWith("/dev") || texts[index].startsWith("/proc");
      }
      end += 1 + (tag == TEXT ? 2 + file.getChar(end + 1) : CONSTANT_BYTES[tag]);
      if (tag == LONG || tag == DOUBLE) index++;
    }

    ByteArrayOutputStream result = new ByteArrayOutputStream();
    DataOutputStream added = new DataOutputStream(result);
    added.writeByte(TEXT);
    added.writeUTF("judgekit/Resident");
    added.writeByte(CLASS);
    added.writeChar(count);
    char residentClass = (char) (count + 1);
    int newCount = count + 2;

    String parent = texts[file.getChar(offsets[file.getChar(end + 4)])];
    // Closing a descriptor closes its streams, which would run a subclass's code after the case.
    require(!parent.equals("java/io/FileInputStream") && !parent.equals("java/io/FileOutputStream"));

    for (int index = 1; index < count; index++) {
      int offset = offsets[index];
      if (offset == 0 || bytes[offset - 1] < FIELD || bytes[offset - 1] > INTERFACE_METHOD) continue;
      String owner = texts[file.getChar(offsets[file.getChar(offset)])];
      int nameAndType = offsets[file.getChar(offset + 2)];
      String member = texts[file.getChar(nameAndType)];
      require(allows(owner, member));
      if (REDIRECTED.contains(owner + "." + member)) file.putChar(offset, residentClass);
      hashes |= (owner + member).contains("Hash") || member.startsWith("hash") || owner.endsWith("/Collectors");
      String type = texts[file.getChar(nameAndType + 2)];
      String resultType = type.substring(type.indexOf(')') + 1).replace("[", "");
      givesClass[index] = resultType.equals("Ljava/lang/Class;");
      takesClass[index] = owner.equals("java/lang/Class") && type.startsWith("()");
      if (resultType.startsWith("Ljava/") || resultType.startsWith("Lkotlin/"))
        libraryTypes.add(resultType.substring(1, resultType.length() - 1));

      if (!owner.equals("java/lang/Thread")) continue;
      require(!member.equals("ofPlatform"));
      if (!type.startsWith(THREAD_WITH_STACK)) continue;

      // A thread gets far less stack than it asks for, so that what fits here also fits with a cold machine's frames.
      for (int at = end; at + 2 < bytes.length; at++) {
        if (bytes[at] != INVOKESPECIAL || file.getChar(at + 1) != index) continue;
        require(bytes[at - 3] == LDC2_W);
        long askedBytes = file.getLong(offsets[file.getChar(at - 2)]);
        require(askedBytes >= 1 << 20 && askedBytes <= 1L << 31);
        added.writeByte(LONG);
        added.writeLong(Math.min(askedBytes / 4, stackBytes));
        file.putChar(at - 2, (char) newCount);
        newCount += 2;
      }
    }

    // Fields and then methods follow the interfaces, and both have attributes (JVM specification, 4.1).
    file.position(end + 8 + 2 * file.getChar(end + 6));
    for (int table = 0; table < 2; table++)
      for (int members = file.getChar(); members > 0; members--)
        for (int attributes = file.position(file.position() + 6).getChar(); attributes > 0; attributes--) {
          boolean isCode = texts[file.getChar()].equals("Code");
          int size = file.getInt(), start = file.position();
          if (isCode) {
            ByteBuffer code = ByteBuffer.wrap(bytes, start + 8, file.getInt(start + 4)).slice();
            holdsClass |= holdsClass(code, givesClass, takesClass);
          }
          file.position(start + size);
        }

    require(newCount <= Character.MAX_VALUE);
    file.putChar(8, (char) newCount);
    return ByteBuffer.allocate(bytes.length + result.size())
        .put(bytes, 0, end).put(result.toByteArray()).put(bytes, end, bytes.length - end).array();
  }

  /** Whether this code does more with a Class than `equals` and `assert` do: compare it, or ask it something. */
  private static boolean holdsClass(ByteBuffer code, boolean[] givesClass, boolean[] takesClass) {
    for (int at = 0, next; at < code.limit(); at = next) {
      next = at + measureInstruction(code, at);
      int opcode = code.get(at) & 0xff;
      boolean usesConstant = opcode == LDC_W || (opcode >= GETSTATIC && opcode <= INVOKEINTERFACE);
      if (!givesClass[opcode == LDC ? code.get(at + 1) & 0xff : usesConstant ? code.getChar(at + 1) : 0]) continue;

      // In `getClass() != other.getClass()`, the second call lies between the first and the comparison.
      boolean isFirstOfTwo = (code.get(next) & 0xfe) == ALOAD_0 && (code.get(next + 1) & 0xff) == INVOKEVIRTUAL
          && givesClass[code.getChar(next + 2)];
      int use = code.get(isFirstOfTwo ? next + 4 : next) & 0xff;
      boolean isAsked = !isFirstOfTwo && use == INVOKEVIRTUAL && takesClass[code.getChar(next + 1)];
      if (!isAsked && use != IF_ACMPEQ && use != IF_ACMPNE) return true;
    }
    return false;
  }

  private static int measureInstruction(ByteBuffer code, int at) {
    int opcode = code.get(at) & 0xff, table = (at + 4) & ~3;
    if (opcode == TABLESWITCH) return table - at + 16 + 4 * (code.getInt(table + 8) - code.getInt(table + 4));
    if (opcode == LOOKUPSWITCH) return table - at + 8 + 8 * code.getInt(table + 4);
    if (opcode == WIDE) return 2 * measureInstruction(code, at + 1);
    return INSTRUCTION_BYTES.charAt(opcode) - '0';
  }

  /** Null for a class that all cases share. Kotlin's `readLine` keeps state, so its classes are fresh too. */
  private synchronized byte[] find(String name) {
    if (!files.containsKey(name) && (name.startsWith("kotlin/io/ConsoleKt") || name.startsWith("kotlin/io/LineReader")))
      try (InputStream stream = ClassLoader.getSystemResourceAsStream(name + ".class")) {
        files.put(name, stream.readAllBytes());
      } catch (IOException error) {
        require(false);
      }
    return files.get(name);
  }

  ClassLoader createLoader() {
    return new ClassLoader() {
      protected Class<?> loadClass(String name, boolean resolves) throws ClassNotFoundException {
        byte[] bytes = find(name.replace('.', '/'));
        if (bytes == null) return Class.forName(name, false, getParent());
        Class<?> loaded = findLoadedClass(name);
        if (loaded != null) return loaded;

        loaded = defineClass(name, bytes, 0, bytes.length);
        // The type of a lambda may name arrays of it too.
        Class<?> type = loaded;
        for (int rank = 0; rank <= 2; rank++, type = Array.newInstance(type, 0).getClass())
          Resident.excuseHash(type);
        return loaded;
      }
    };
  }
}
