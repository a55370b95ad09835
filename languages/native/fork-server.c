// Starts a program's cases by forking, before its own initialisers run. It speaks the protocol of
// execution/linux/fork-protocol.ts. Where it cannot promise a plain start's result it exits, and the program starts plainly.
//
// It is linked with a solution that may name anything `read`, `fork` or `memcpy`, so it calls no library and
// has only names that are static or reserved. Its one argument is the path of the plain binary.
#include <asm/stat.h>
#include <asm/unistd.h>
#include <features.h>
#include <linux/auxvec.h>
#include <linux/fcntl.h>
#include <linux/mman.h>
#include <linux/prctl.h>
#include <linux/sched.h>
#include <linux/time.h>

#if !defined __x86_64__ || !defined __GLIBC__
#error Only glibc hands the arguments to an initialiser, and the system calls below are those of x64.
#endif

enum { GATE = 3, STATUS, COMMANDS, JOB, SERVER_DESCRIPTORS = 9, LAST_DESCRIPTOR = SERVER_DESCRIPTORS };
enum { PAGE_BYTES = 4096, STACK_GAP_BYTES = 128 * 1024, SIGNAL_CHILD = 17, MOST_JOB_BYTES = 1 << 22 };
// Forks share their addresses. So that a fault which depends on those still shows, the server often starts anew.
enum { CASES_PER_LAYOUT = 100 };

static inline __attribute__((always_inline)) long call_kernel(long number, long a, long b, long c, long d, long e, long f) {
  register long r10 __asm__("r10") = d, r8 __asm__("r8") = e, r9 __asm__("r9") = f;
  __asm__ volatile("syscall" : "+a"(number) : "D"(a), "S"(b), "d"(c), "r"(r10), "r"(r8), "r"(r9) : "rcx", "r11", "memory");
  return number;
}
#define PAD(number, a, b, c, d, e, f, ...) call_kernel(number, (long)(a), (long)(b), (long)(c), (long)(d), e, f)
#define CALL(name, ...) PAD(__NR_##name, __VA_ARGS__, 0, 0, 0, 0, 0, 0)

// The only variable. It lies behind the program's own, so those are laid out as in the plain binary.
static char **case_words;

static long require(long result) {
  while (result < 0) CALL(exit_group, 1);
  return result;
}

static char *put_text(char *end, const char *text) {
  while (*text) *end++ = *text++;
  return end;
}

static char *put_number(char *end, long number) {
  if (number >= 10) end = put_number(end, number / 10);
  *end = '0' + number % 10;
  return end + 1;
}

static long parse_number(const char *text) {
  long number = 0;
  for (; *text >= '0' && *text <= '9'; text++) number = 10 * number + *text - '0';
  return number;
}

static void say(const char *line, char *end) {
  *end++ = '\n';
  require(CALL(write, STATUS, line, end - line));
}

static long measure_cpu_us(void) {
  struct timespec time;
  require(CALL(clock_gettime, CLOCK_PROCESS_CPUTIME_ID, &time));
  return time.tv_sec * 1000000 + time.tv_nsec / 1000;
}

static long count_mapped_pages(void) {
  char text[128];
  long file = require(CALL(open, "/proc/self/statm", O_RDONLY));
  text[require(CALL(read, file, text, sizeof text - 1))] = 0;
  CALL(close, file);

  const char *field = text;
  for (int spaces = 0; *field && spaces < 2; field++) spaces += *field == ' ';
  return parse_number(field);
}

// CPU time adds up over an exec, so the next server is told how much of it is not its own start-up.
static void start_anew(char **words, char **environment) {
  char spent_us[24];
  *put_number(spent_us, measure_cpu_us()) = 0;
  char *next_words[] = {words[0], words[1], spent_us, 0};
  require(CALL(execve, words[0], next_words, environment));
}

// Returns in each child that passes the gate, with its index in the batch.
static long park_children(char **words, char **environment) {
  if (words[2] == 0) start_anew(words, environment);
  char line[96], *end = put_number(put_text(line, "loaded "), measure_cpu_us() - parse_number(words[2]));
  // A child does not report its own pages, which would cost more than its fork. It maps about two thirds of these again.
  end = put_number(put_text(end, "e-3 "), count_mapped_pages() / 3);

  // A fork has only one thread, and the C library must learn that thread's id and keep its list of robust locks.
  struct stat tasks;
  long thread_id, lock_list, lock_list_bytes;
  require(CALL(stat, "/proc/self/task", &tasks));
  if (tasks.st_nlink != 3) require(-1);
  require(CALL(prctl, PR_GET_TID_ADDRESS, &thread_id));
  require(CALL(get_robust_list, 0, &lock_list, &lock_list_bytes));

  if (CALL(open, "/proc/self/fd", O_PATH | O_CLOEXEC) != SERVER_DESCRIPTORS) require(-1);

  for (long case_count = 0; case_count < CASES_PER_LAYOUT;) {
    char command[24], report[1024], *report_end = report;
    command[require(CALL(read, COMMANDS, command, sizeof command - 1))] = 0;
    long count = parse_number(command);
    if (count == 0) CALL(exit_group, 0);
    if (case_count == 0) say(line, end);
    case_count += count;

    for (long index = 0; index < count; index++) {
      // With CLONE_PARENT the harness is the parent at once, and no process is needed in between.
      long flags = CLONE_PARENT | CLONE_CHILD_SETTID | CLONE_CHILD_CLEARTID | SIGNAL_CHILD;
      long pid = require(CALL(clone, flags, 0, 0, thread_id));
      if (pid == 0) {
        CALL(set_robust_list, lock_list, lock_list_bytes);
        if (CALL(read, GATE, command, 1) != 1) CALL(exit_group, 0);
        return index;
      }

      report_end = put_number(put_text(report_end, "parked "), pid);
      if (report_end - report > (long)sizeof report - 64) say(report, report_end), report_end = report;
      else *report_end++ = '\n';
    }
    say(report, put_text(report_end, "ready"));
  }
  start_anew(words, environment);
  __builtin_unreachable();
}

static char *skip_word(char *word) {
  while (*word++) {}
  return word;
}

// Null unless the path names a descriptor of this process.
static const char *find_descriptor_name(const char *path) {
  for (const char *prefix = "/proc/self/fd/"; *prefix;)
    if (*prefix++ != *path++) return 0;
  return path;
}

static void open_stream(int descriptor, const char *path, int flags) {
  CALL(close, descriptor);
  // The server has the same descriptors, and the kernel need not make its entries in /proc anew for each case.
  // They may be out of reach while it starts anew.
  const char *name = find_descriptor_name(path);
  if (name != 0 && CALL(openat, SERVER_DESCRIPTORS, name, flags) == descriptor) return;
  if (CALL(open, path, flags) != descriptor) require(-1);
}

// The job is the paths of the input and the output, then the arguments, with a zero between any two.
static void take_job(char *plain_path) {
  char small_job[1024], *job = small_job;
  long bytes = require(CALL(pread64, JOB, job, sizeof small_job - 1, 0));
  job[bytes] = 0;
  if (bytes == sizeof small_job - 1 || skip_word(skip_word(job)) <= job + bytes) {
    // Arguments must outlast this stack frame. Their pointers follow their text.
    long flags = MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE;
    // A small mapping needs no page table of its own.
    long most_bytes = bytes == sizeof small_job - 1 ? MOST_JOB_BYTES : sizeof small_job;
    job = (char *)require(CALL(mmap, 0, 9 * most_bytes, PROT_READ | PROT_WRITE, flags, -1));
    bytes = require(CALL(pread64, JOB, job, most_bytes, 0));
    if (bytes == most_bytes) require(-1);

    char **next = case_words = (char **)job + bytes / sizeof(char *) + 1;
    *next++ = plain_path;
    for (char *word = skip_word(skip_word(job)); word <= job + bytes; word = skip_word(word)) *next++ = word;
  }

  open_stream(0, job, O_RDONLY);
  open_stream(1, skip_word(job), O_WRONLY | O_TRUNC);
}

// The kernel gives these 16 bytes to each exec, and a program may seed itself from them.
static void renew_random_bytes(char **environment) {
  while (*environment++) {}
  for (long *entry = (long *)environment; entry[0] != AT_NULL; entry += 2)
    if (entry[0] == AT_RANDOM) require(CALL(getrandom, entry[1], 16, 0));
}

static __attribute__((noinline)) void serve(char **words, char **environment) {
  long index = park_children(words, environment);
  take_job(words[1]);
  words[0] = words[1];
  words[1] = words[2] = 0;
  renew_random_bytes(environment);

  char line[32];
  say(line, put_number(put_text(line, "started "), index));
  for (int descriptor = GATE; descriptor <= LAST_DESCRIPTOR; descriptor++) CALL(close, descriptor);
}

// It works far down the stack and wipes that part, so that a variable with no value finds what it does in a plain start.
static void begin(int count, char **words, char **environment) {
  char gap[STACK_GAP_BYTES];
  __asm__ volatile("" : : "r"(gap) : "memory");
  serve(words, environment);
  CALL(madvise, ((long)gap & -PAGE_BYTES) - 2 * PAGE_BYTES, 3 * PAGE_BYTES, MADV_DONTNEED);
}

// The linker sorts initialisers by this number, and those of a program start at 101.
static void (*const first_initialiser)(int, char **, char **) __attribute__((used, section(".init_array.00000"))) = begin;

// The linker's `--wrap=main` puts this before `main`, which so gets the arguments of its case.
int __real_main(int, char **, char **);
int __wrap_main(int count, char **words, char **environment) {
  if (case_words != 0) words = case_words;
  case_words = 0;
  for (count = 0; words[count] != 0;) count++;
  return __real_main(count, words, environment);
}
