// Does what its first argument names. Every part ends by itself within two minutes.
#include <assert.h>
#include <fcntl.h>
#include <io.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <windows.h>

#define IS(name) (strcmp(argv[1], name) == 0)
#define MEBIBYTE (1 << 20)
#define LIFE_MS 120000

static char block[MEBIBYTE];

static double read_cpu_ms(void) {
  ULONGLONG unused, kernel, user;
  GetThreadTimes(GetCurrentThread(), (FILETIME *)&unused, (FILETIME *)&unused, (FILETIME *)&kernel, (FILETIME *)&user);
  return (kernel + user) / 1e4;
}

static DWORD start_self(const char *args) {
  char path[MAX_PATH], line[2 * MAX_PATH];
  STARTUPINFOA startup = {sizeof startup};
  PROCESS_INFORMATION created;
  GetModuleFileNameA(NULL, path, sizeof path);
  sprintf(line, "actor %s", args);
  if (!CreateProcessA(path, line, NULL, NULL, TRUE, DETACHED_PROCESS, NULL, NULL, &startup, &created)) exit(99);
  return created.dwProcessId;
}

int main(int argc, char **argv) {
  for (int descriptor = 0; descriptor < 3; descriptor++) _setmode(descriptor, _O_BINARY);
  setvbuf(stdout, NULL, _IONBF, 0);
  setvbuf(stderr, NULL, _IONBF, 0);
  long long number = argc > 2 ? strtoll(argv[2], NULL, 0) : 0;
  volatile int zero = 0;
  int count, value;

  if (IS("exit")) ExitProcess(number);
  if (IS("null")) *(volatile int *)(size_t)zero = 1;
  if (IS("assert")) {
    // In binary mode its message would be UTF-16.
    _setmode(2, _O_TEXT);
    assert(zero);
  }
  if (IS("divide")) return argc / zero;
  if (IS("sleep")) Sleep(LIFE_MS);
  if (IS("copy")) while ((count = read(0, block, sizeof block)) > 0) write(1, block, count);
  if (IS("spin")) while (read_cpu_ms() < number) for (volatile int step = 0; step < 1000000; step++);
  if (IS("flood") || IS("spin")) {
    for (count = 0; count < 100; count++) write(1, block, sizeof block);
    Sleep(LIFE_MS);
  }
  if (IS("chatter")) {
    memset(block, 'y', sizeof block);
    fputs("first\n", stderr);
    for (count = 0; count < 10; count++) write(2, block, sizeof block);
    fputs("\nlast\n", stderr);
    puts("3");
  }
  if (IS("touch")) {
    memset(VirtualAlloc(NULL, number * MEBIBYTE, MEM_COMMIT, PAGE_READWRITE), 1, number * MEBIBYTE);
    Sleep(LIFE_MS);
  }
  if (IS("commit")) {
    if (!VirtualAlloc(NULL, number * MEBIBYTE, MEM_COMMIT, PAGE_READWRITE)) return 1;
    Sleep(300);
  }
  if (IS("delegate")) {
    start_self("touch 200");
    Sleep(LIFE_MS);
  }
  if (IS("orphan")) printf("%lu", start_self("sleep"));
  if (IS("family")) {
    DWORD child = start_self("sleep");
    FILE *file = fopen("pids.part", "w");
    fprintf(file, "%lu %lu", GetCurrentProcessId(), child);
    fclose(file);
    rename("pids.part", "pids");
    Sleep(LIFE_MS);
  }
  if (IS("await")) {
    for (count = 2; count < argc; count++) {
      HANDLE process = OpenProcess(SYNCHRONIZE, FALSE, atoi(argv[count]));
      if (process && WaitForSingleObject(process, LIFE_MS / 4) != WAIT_OBJECT_0) return 1;
    }
  }
  if (IS("litter")) {
    printf("%d", mkdir("litter") == 0 && fopen("litter/file", "w") != NULL);
    SetFileAttributesA("litter/file", FILE_ATTRIBUTE_READONLY);
  }
  if (IS("peek")) printf("%d", GetFileSize((HANDLE)number, NULL) == 12345);
  if (IS("relay")) {
    char folder[MAX_PATH];
    GetCurrentDirectoryA(sizeof folder, folder);
    return !CopyFileA("in/a", "out/b", TRUE) || strcmp(folder, getenv("TEMP")) != 0;
  }
  if (IS("reply")) return puts("1") >= 0;
  if (IS("count")) {
    for (value = 0; (count = read(0, block, sizeof block)) > 0;) value += count;
    printf("%d\n", value);
  }
  if (IS("pour")) {
    write(1, block, sizeof block);
    close(1);
    return scanf("%d", &value) == 1 && value == sizeof block ? 0 : 2;
  }
  if (IS("double") && scanf("%d", &value) == 1) printf("%d\n", 2 * value);
  if (IS("ask")) {
    puts("21");
    return scanf("%d", &value) == 1 && value == 42 ? 0 : 2;
  }
  return 0;
}
