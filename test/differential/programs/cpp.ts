import type { Programs } from '../cases.ts';

// Most use <cstdio>, which compiles ten times as fast as <iostream>.
const include = (...names: string[]) => ['cstdio', ...names].map((name) => `#include <${name}>\n`).join('');
const SUM =
  'long long sum() { int n; long long s = 0, x; scanf("%d", &n); while (n--) { scanf("%lld", &x); s += x; } return s; }\n';
const PRINT = 'printf("%lld\\n", sum());';

export const CPP: Programs = {
  sound: {
    'global_read.cpp': `#include <iostream>\nlong long read[100], write;
int main() { std::ios::sync_with_stdio(0); std::cin.tie(0); int n; std::cin >> n; for (int i = 0; i < n; i++) { std::cin >> read[i]; write += read[i]; } std::cout << write << '\\n'; }`,
    'global_free.cpp': `${include()}long long free[9];\n${SUM}int main() { free[0] += sum(); printf("%lld", free[0]); }`,
    'destructor.cpp': `${include()}${SUM}struct Out { long long s = sum(); ~Out() { printf("%lld", s); } } out;\nint main() {}`,
    'thread_local.cpp': `${include('cstdlib')}${SUM}struct Out { long long s; ~Out() { printf("%lld", s); } };\nthread_local Out out;\nint main() { out.s += sum(); exit(0); }`,
    'own_new.cpp': `${include()}${SUM}alignas(16) char pool[1 << 20]; size_t used;
void *operator new(size_t n) { return pool + (used += (n + 15) & ~15); }
void operator delete(void *) noexcept {}
int main() { auto *s = new long long; *s += sum(); printf("%lld", *s); }`,
    'fast_reader.cpp': `${include()}char buffer[1 << 16], *at = buffer, *end = buffer + fread(buffer, 1, sizeof buffer, stdin);
long long read() { while (*at < '-') at++; int sign = *at == '-' ? (at++, -1) : 1; long long x = 0; while (*at >= '0') x = x * 10 + *at++ - '0'; return sign * x; }
int main() { long long s = 0; for (int n = read(); n--;) s += read(); printf("%lld", s); }`,
    'caught.cpp': `${include()}${SUM}int main() { try { throw sum(); } catch (long long s) { printf("%lld", s); } }`,
    'concepts.cpp': `${include('concepts')}${SUM}void show(std::integral auto s) { printf("%lld", (long long)(__int128)s); }\nint main() { show(sum()); }`,
    'signed_main.cpp': `#pragma GCC optimize("O3")\n${include()}${SUM}#define int long long\nint table[20000000];\nsigned main() { table[19999999] += sum(); printf("%lld", table[19999999]); }`,
    'own_header.cpp': {
      'own_header.cpp': `${include()}#include "lib/sum.h"\nint main() { ${PRINT} }`,
      'lib/sum.h': SUM,
    },
    'bom.cpp': `\uFEFF// 求和\r\n${include()}${SUM}int main() { fputs("调试", stderr); ${PRINT} }`,
  },
  neverFast: [],
  broken: {
    'uncaught.cpp': `${include()}${SUM}int main() { long long s = sum(); if (s < 0) throw s; printf("%lld", s); }`,
    'thread_throws.cpp': `${include('pthread.h')}${SUM}int main() { ${PRINT} fflush(stdout); pthread_t t; pthread_create(&t, 0, [](void *) -> void * { throw 1; }, 0); pthread_join(t, 0); }`,
    'destructor_exit.cpp': `${include('cstdlib')}${SUM}struct Last { ~Last() { fflush(stdout); _Exit(3); } } last;\nint main() { ${PRINT} }`,
    'quick_exit.cpp': `${include('cstdlib')}${SUM}int main() { ${PRINT} quick_exit(0); }`,
    'double_free.cpp': `${include()}${SUM}int main() { int *volatile p = new int; delete p; delete p; ${PRINT} }`,
    'missing_include.cpp': `${include()}${SUM}int main() { std::vector<int> v; ${PRINT} }`,
  },
};
