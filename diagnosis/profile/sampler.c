// Preloaded into a C or C++ program, this samples its stack as it uses CPU time. See sampler.ts for the format.
// A frame is an address in the executable file. The build defines SAMPLES_NAME.
#define _GNU_SOURCE
#include <errno.h>
#include <fcntl.h>
#include <link.h>
#include <signal.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/time.h>
#include <unwind.h>

// Files are reached through this, since a solution may well have a global named `read`, `write` or `open`.
long syscall(long number, ...);

enum { MOST_FRAMES = 64, PERIOD_MICROSECONDS = 4000 };

struct line {
  char text[128 + MOST_FRAMES * 24];
  int length, frames;
};

static long samples_file;
static uintptr_t load_offset, executable_end;
// In this model, a signal handler can reach it without allocating.
static __thread uintptr_t stack_base __attribute__((tls_model("initial-exec")));

static void add_number(struct line *line, char separator, uintptr_t number) {
  char digits[24];
  int count = 0;
  do digits[count++] = '0' + number % 10;
  while (number /= 10);

  line->text[line->length++] = separator;
  while (count > 0) line->text[line->length++] = digits[--count];
}

static _Unwind_Reason_Code add_frame(struct _Unwind_Context *context, void *data) {
  struct line *line = data;
  int was_interrupted = 0;
  uintptr_t address = _Unwind_GetIPInfo(context, &was_interrupted);
  // A return address may already belong to the line after the call.
  if (!was_interrupted) address--;

  if (address >= load_offset && address < executable_end) add_number(line, '\t', address - load_offset);
  return ++line->frames < MOST_FRAMES ? _URC_NO_REASON : _URC_END_OF_STACK;
}

static void take_sample(int signal_number) {
  int saved_errno = errno;
  struct line line = {"running", 7, 0};
  if ((uintptr_t)&line > stack_base) stack_base = (uintptr_t)&line;
  uintptr_t stack_bytes = stack_base - (uintptr_t)&line;
  struct rusage usage;
  getrusage(RUSAGE_SELF, &usage);

  add_number(&line, ' ', syscall(SYS_lseek, 0, 0L, SEEK_CUR) + 1);
  add_number(&line, ' ', (uintptr_t)usage.ru_maxrss * 1024);
  add_number(&line, ' ', stack_bytes);
  add_number(&line, ' ', stack_bytes);
  _Unwind_Backtrace(add_frame, &line);
  line.text[line.length++] = '\n';

  syscall(SYS_write, samples_file, line.text, (long)line.length);
  errno = saved_errno;
}

/** The executable comes first in the list. */
static int locate_executable(struct dl_phdr_info *object, size_t size, void *data) {
  load_offset = object->dlpi_addr;
  for (const ElfW(Phdr) *segment = object->dlpi_phdr; segment < object->dlpi_phdr + object->dlpi_phnum; segment++)
    if (segment->p_type == PT_LOAD) executable_end = load_offset + segment->p_vaddr + segment->p_memsz;
  return 1;
}

/** It runs before the constructors of the program's globals. */
__attribute__((constructor)) static void start_sampling(void) {
  unsetenv("LD_PRELOAD");
  samples_file = syscall(SYS_openat, AT_FDCWD, SAMPLES_NAME, O_WRONLY | O_CREAT | O_APPEND, 0600);
  dl_iterate_phdr(locate_executable, 0);
  // The unwinder allocates at its first use, which must not be in a signal handler.
  take_sample(0);

  struct sigaction action = {.sa_handler = take_sample, .sa_flags = SA_RESTART};
  struct itimerval timer = {{0, PERIOD_MICROSECONDS}, {0, PERIOD_MICROSECONDS}};
  sigaction(SIGPROF, &action, 0);
  setitimer(ITIMER_PROF, &timer, 0);
}
