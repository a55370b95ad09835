import type { Programs } from '../cases.ts';

const include = (...names: string[]) => ['stdio', ...names].map((name) => `#include <${name}.h>\n`).join('');
const READ =
  'int n; long long s = 0, x; scanf("%d", &n); for (int i = 0; i < n; i++) { scanf("%lld", &x); s += x; }';
const PRINT = 'printf("%lld\\n", s);';
const main = (body: string) => `int main(void) { ${READ} ${body} }\n`;
const PARSE =
  'char *p = text; long long s = 0; for (long n = strtol(p, &p, 10); n--;) s += strtoll(p, &p, 10);';

export const C: Programs = {
  sound: {
    'plain.c': include() + main(PRINT),
    'global_read.c': `${include()}long long read[100], write[100];\n${main('read[1] = s; write[1] += read[1]; printf("%lld", write[1]);')}`,
    'global_fork.c': `${include()}int fork, close, dup2, open, wait, pipe, syscall;\n${main(`s += fork++ + close++ + dup2++ + open++ + wait++ + pipe++ + syscall++; ${PRINT}`)}`,
    'own_malloc.c': `${include()}static char pool[1 << 22]; static size_t used;
void *malloc(size_t n) { void *p = pool + used; used += (n + 15) & ~15; return p; }
void free(void *p) {}\n${main(PRINT)}`,
    'own_memset.c': `${include()}void *memset(void *p, int c, size_t n) { volatile char *q = p; while (n--) *q++ = c; return p; }\n${main(PRINT)}`,
    'atexit.c': `${include('stdlib')}long long s; void done(void) { ${PRINT} }\nint main(void) { atexit(done); long long *total = &s; { ${READ} *total += s; } }`,
    'constructor.c': `${include()}long long total;
__attribute__((constructor)) void before(void) { ${READ} total = s; }
__attribute__((destructor)) void after(void) { printf("%lld", total); }
int main(void) {}`,
    'static_state.c': `${include()}int count(void) { static int calls; return calls++; }\n${main(`s += count(); ${PRINT}`)}`,
    'mmap.c': `${include('stdlib', 'sys/mman', 'sys/stat')}int main(void) { struct stat st; fstat(0, &st);
char *text = mmap(0, st.st_size, PROT_READ, MAP_PRIVATE, 0, 0); ${PARSE} ${PRINT} }`,
    'raw_io.c': `${include('stdlib', 'unistd')}char text[999];\nint main(void) { read(0, text, 998); ${PARSE} write(1, text, sprintf(text, "%lld", s)); _exit(0); }`,
    'dev_stdin.c': `${include()}int main(void) { freopen("/dev/stdin", "r", stdin); freopen("/dev/stdout", "w", stdout); ${READ} ${PRINT} }`,
    'rewind.c': `${include()}int main(void) { while (getchar() != EOF); rewind(stdin); ${READ} ${PRINT} }`,
    'scratch_file.c':
      include() +
      main(
        `FILE *f = fopen("notes", "a+"); fprintf(f, "%lld ", s); rewind(f); fscanf(f, "%lld", &s); ${PRINT}`,
      ),
    'local_freopen.c': `${include()}int main(void) {\n#ifndef ONLINE_JUDGE\nfreopen("in.txt", "r", stdin);\n#endif\n${READ} ${PRINT} }`,
    'thread_stack.c': `${include('pthread')}int dive(int n) { volatile int pad[16] = {0}; return n ? dive(n - 1) + pad[1] : 0; }
void *solve(void *unused) { ${READ} s += dive(200000); ${PRINT} return 0; }
int main(void) { pthread_attr_t a; pthread_t t; pthread_attr_init(&a); pthread_attr_setstacksize(&a, 1 << 27); pthread_create(&t, &a, solve, 0); pthread_exit(0); }`,
    'alarm.c': `${include('signal', 'unistd')}volatile int rang; void ring(int number) { rang = 1; }\n${main(`signal(SIGALRM, ring); ualarm(1000, 0); while (!rang); ${PRINT}`)}`,
    'child.c': include('unistd', 'sys/wait') + main(`if (fork()) wait(0); else ${PRINT}`),
    'longjmp.c':
      include('setjmp') + main(`static jmp_buf back; if (!setjmp(back)) longjmp(back, 1); ${PRINT}`),
    'maths.c': include('math') + main('printf("%.0f", round(cbrt(pow(s, 3))));'),
    'own_buffer.c': `${include()}char buffer[1 << 16];\n${main(`setvbuf(stdout, buffer, _IOFBF, sizeof buffer); ${PRINT}`)}`,
    'exit_256.c': include() + main(`${PRINT} return 256;`),
    'unseeded_rand.c':
      include('stdlib') + main(`int first = rand(); srand(1); s += first != rand(); ${PRINT}`),
    'arguments.c': `${include('string', 'libgen')}int main(int count, char **words, char **variables) { ${READ}
s += count != 1 || words[1] || strcmp(basename(words[0]), "program") || !strchr(variables[0], '='); ${PRINT} }`,
    'calls_main.c': `${include()}int depth;\nint main(void) { if (depth++ < 3) return main(); ${READ} ${PRINT} }`,
    'own_thread_id.c':
      include('pthread', 'time') +
      main(
        `clockid_t id; struct timespec t; s += pthread_getcpuclockid(pthread_self(), &id) || clock_gettime(id, &t); ${PRINT}`,
      ),
    'first_descriptor.c': include('unistd') + main(`for (int i = 3; i < 12; i++) s += dup(0) != i; ${PRINT}`),
    'stream_flags.c':
      include('fcntl') + main(`s += fcntl(1, F_GETFL) & O_APPEND; fcntl(1, F_SETFL, O_APPEND); ${PRINT}`),
    'early_thread.c': `${include('pthread', 'unistd')}volatile int wanted;
void *answer(void *unused) { while (!wanted) usleep(100); wanted = 0; return 0; }
void early(void) { pthread_t t; pthread_create(&t, 0, answer, 0); }
void (*hook)(void) __attribute__((section(".preinit_array"))) = early;\n${main(`for (wanted = 1; wanted;) usleep(100); ${PRINT}`)}`,
    'latin1.c': Buffer.from(`/* caf\xe9 */\r\n${include()}${main(PRINT)}`, 'latin1'),
  },
  neverFast: ['early_thread.c'],
  broken: {
    'overflow.c': include() + main('printf("%d", (int)s);'),
    'closed_stdout.c': include('unistd') + main(`${PRINT} close(1);`),
    'exit_1.c': include() + main(`${PRINT} return 1;`),
    'null.c': include() + main(`int *volatile p = n == 2 ? 0 : &n; *p = 1; ${PRINT}`),
    'assert.c': include('assert') + main(`${PRINT} fflush(stdout); assert(s > 0);`),
    'unflushed.c': include('unistd') + main(`${PRINT} _exit(0);`),
    'sigterm.c': include('signal') + main(`${PRINT} fflush(stdout); if (n == 1) raise(SIGTERM);`),
    'sigpipe.c':
      include('unistd') + main(`int ends[2]; pipe(ends); close(ends[0]); write(ends[1], "x", 1); ${PRINT}`),
    'atexit_abort.c': include('stdlib') + main(`atexit(abort); ${PRINT} fflush(stdout);`),
    'unlinked.c': `${include()}void solve(void);\n${main('solve();')}`,
  },
};
