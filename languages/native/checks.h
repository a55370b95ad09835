// Comes before the source in a checked build of C or C++. It makes every failed check end in one short report, which
// diagnosis/native/report.ts reads. It declares only reserved names, so that none can clash with the program's.
#ifndef __JUDGEKIT_CHECKS
#define __JUDGEKIT_CHECKS
#pragma GCC system_header

#define __JK_QUOTE(text) #text
#define __JK_SYMBOL(prefix, name) __asm__(__JK_QUOTE(prefix) #name)
#define __JK_IS(name) __JK_SYMBOL(__USER_LABEL_PREFIX__, name)
// Each source of a program gets this file, and the linker keeps one copy.
#define __JK_SHARED __attribute__((__weak__, __no_sanitize_address__))

#ifdef __cplusplus
extern "C" {
#endif

struct __jk_span { void *__start; __SIZE_TYPE__ __bytes; };
struct __jk_limit { unsigned long __soft, __hard; };

int __jk_dprintf(int, const char *, ...) __JK_IS(dprintf);
int __jk_dup2(int, int) __JK_IS(dup2);
int __jk_fcntl(int, int, ...) __JK_IS(fcntl);
int __jk_getrlimit(int, struct __jk_limit *) __JK_IS(getrlimit);
int __jk_setrlimit(int, const struct __jk_limit *) __JK_IS(setrlimit);
char *__jk_getenv(const char *) __JK_IS(getenv);
long __jk_lseek(int, long, int) __JK_IS(lseek);
void __jk_exit(int) __JK_IS(_exit) __attribute__((__noreturn__));
void __jk_on_death(void (*)(void)) __JK_IS(__sanitizer_set_death_callback);
void __jk_print_stack(void) __JK_IS(__sanitizer_print_stack_trace);
void __jk_read_ubsan(const char **, const char **, const char **, unsigned *, unsigned *, char **)
    __JK_IS(__ubsan_get_current_report_data);
#ifdef __linux__
int __jk_pipe2(int *, int) __JK_IS(pipe2);
long __jk_readv(int, const struct __jk_span *, int) __JK_IS(readv);
long __jk_writev(int, const struct __jk_span *, int) __JK_IS(writev);
void *__jk_fdopen(int, const char *) __JK_IS(fdopen);
void __jk_setbuf(void *, char *) __JK_IS(setbuf);
#endif

__attribute__((__weak__)) int __jk_first_stderr = 2, __jk_report_pipe[2] = {-1, -1}, __jk_is_reporting = 0;
// A second run may switch a check off: see diagnosis/native/relax-checks.ts.
__attribute__((__weak__)) int __jk_allows_end = 0, __jk_may_try_order = 0, __jk_is_trying_order = 0;

// The program may have closed or redirected its stderr. A report goes through a pipe, which lets us cut it short.
__JK_SHARED void __jk_begin_report(void) {
  if (__jk_is_reporting) return;
  __jk_is_reporting = 1;
  __jk_dprintf(__jk_first_stderr, "\n==judgekit: a check failed==\n");
  __jk_dup2(__jk_first_stderr, 2);
#ifdef __linux__
  {
    void **__stream;
    void *__jk_find(void *, const char *) __JK_IS(dlsym);
    if (__jk_pipe2(__jk_report_pipe, 04000 /* O_NONBLOCK */) == 0) __jk_dup2(__jk_report_pipe[1], 2);
    __stream = (void **)__jk_find(0, "stderr");
    if (__stream) __jk_setbuf(*__stream = __jk_fdopen(2, "w"), 0);
  }
#endif
}

// The start of a report says the most. The code 113 vouches for it, so a fault in a call that we made ourselves gets 1.
__JK_SHARED __attribute__((__noreturn__)) void __jk_end_report(void) {
#ifdef __linux__
  static char __text[7900];
  struct __jk_span __head = {__text, sizeof __text};
  long __bytes = __jk_readv(__jk_report_pipe[0], &__head, 1);
  __head.__bytes = __bytes < 0 ? 0 : __bytes;
  __jk_writev(__jk_first_stderr, &__head, 1);
#endif
  __jk_exit(__jk_is_reporting && !__jk_is_trying_order ? 113 : 1);
}

__JK_SHARED __attribute__((__noreturn__)) void __jk_fail(const char *__kind, const char *__detail) {
  __jk_begin_report();
  __jk_dprintf(2, "%s: %.500s\n", __kind, __detail);
  __jk_print_stack();
  __jk_end_report();
}

__JK_SHARED void __asan_on_error(void) { __jk_begin_report(); }

// Whether the two numbers are equal in "Index 3 out of bounds for type 'int [3][4]'".
__JK_SHARED int __jk_is_end_index(const char *__message) {
  const char *__index = __message + sizeof "Index", *__size = __message;
  while (*__size && *__size++ != '[') {}
  while (*__index == *__size && *__size) ++__index, ++__size;
  return *__index == ' ' && *__size == ']';
}

__JK_SHARED void __ubsan_on_report(void) {
  const char *__kind, *__message, *__file;
  unsigned __line, __column;
  char *__address;
  __jk_read_ubsan(&__kind, &__message, &__file, &__line, &__column, &__address);
  if (__jk_allows_end && __jk_is_end_index(__message)) return;
  // C and older C++ forbid `-1 << k` and `1 << 31`, but compilers do what their writer means.
  if (__builtin_strstr(__message, "shift of negative") || __builtin_strstr(__message, "shift of 1 by 31 ") ||
      __builtin_strstr(__message, "shift of 1 by 63 "))
    return;
  __jk_begin_report();
  __jk_dprintf(2, "@%s:%u:%u\n", __file, __line, __column);
  __jk_fail("undefined", __message);
}

#ifdef __linux__
void __jk_assert_fail(const char *, const char *, unsigned, const char *) __JK_IS(__assert_fail);
__JK_SHARED void __jk_assert_fail(const char *__test, const char *__file, unsigned __line, const char *__function) {
  __jk_fail("assert", __test);
}
#endif

// The stack may be as large as the memory limit. A smaller one overflows, and so is reported, before that is reached.
__JK_SHARED void __jk_start(void) {
  struct __jk_limit __stack;
  if (__jk_first_stderr != 2) return;
  __jk_first_stderr = __jk_fcntl(2, 0 /* F_DUPFD */, 50);
  __jk_allows_end = __jk_getenv("JUDGEKIT_ALLOWS_END") != 0;
  // Where the input is not a file, a comparator may be asking an interactor, so we must not call it ourselves.
  __jk_may_try_order = !__jk_getenv("JUDGEKIT_SKIPS_ORDER") && __jk_lseek(0, 0, 1 /* SEEK_CUR */) >= 0;
  __jk_on_death(__jk_end_report);
  if (__jk_getrlimit(3 /* RLIMIT_STACK */, &__stack) != 0) return;
  __stack.__soft = __stack.__soft / 8 * 5;
  __jk_setrlimit(3, &__stack);
}

#ifdef __cplusplus
}

// The runtime's own handler names the exception and aborts, with the stack still as it was at the throw.
typedef void (*__jk_handler)();
__jk_handler __jk_set_terminate(__jk_handler) __JK_IS(_ZSt13set_terminatePFvvE);
static __jk_handler __jk_usual_terminate;
static void __jk_terminate() {
  __jk_begin_report();
  __jk_usual_terminate();
}
#endif

__attribute__((__constructor__(101))) static void __jk_set_up(void) {
  __jk_start();
#ifdef __cplusplus
  __jk_usual_terminate = __jk_set_terminate(__jk_terminate);
#endif
}

// What follows adjusts the checks of GCC's library. A program that does not compile with it is built without.
#if defined __cplusplus && defined __JUDGEKIT_LIBRARY_CHECKS && __has_include(<debug/debug.h>)
#include <bits/c++config.h>
#include <debug/assertions.h>

__JK_SHARED __attribute__((__noreturn__)) void __jk_fail_index(long __index, long __size, const char *__function) {
  __jk_begin_report();
  __jk_dprintf(2, "index: %ld of %ld\n", __index, __size);
  __jk_fail("library", __function);
}

#ifdef __linux__
// A program's own `operator new` may pack vectors into a global buffer, too tightly to mark their spare room.
extern char __jk_image_start[] __JK_IS(__executable_start), __jk_image_end[] __JK_IS(_end);
extern "C" void __jk_annotate(const void *, const void *, const void *, const void *)
    __JK_IS(__sanitizer_annotate_contiguous_container);
extern "C" __JK_SHARED void __jk_mark_room(const void *__start, const void *__end, const void *__old, const void *__new) {
  if (__start < __jk_image_start || __start >= __jk_image_end) __jk_annotate(__start, __end, __old, __new);
}
#define __sanitizer_annotate_contiguous_container __jk_mark_room
#endif

// `__jk_probe() << __pos <= size()` gives both sides of the assertion in a string's operator[], which names neither.
struct __jk_position {
  __SIZE_TYPE__ __index;
  const char *__function;
  operator __SIZE_TYPE__() const { return __index; }
  template <class _Size> bool operator<=(_Size __size) const {
    if (__builtin_strstr(__function, "operator[]")) __jk_fail_index(__index, __size, __function);
    return false;
  }
};
struct __jk_probe {
  const char *__function;
  template <class _Other> const _Other &operator<<(const _Other &__other) const { return __other; }
  __jk_position operator<<(const __SIZE_TYPE__ &__index) const { return {__index, __function}; }
};

#undef __glibcxx_assert
#define __glibcxx_assert(...)                                         \
  do {                                                                \
    if (!bool(__VA_ARGS__)) {                                         \
      (void)(__jk_probe{__PRETTY_FUNCTION__} << __VA_ARGS__);         \
      __jk_begin_report();                                            \
      __jk_dprintf(2, "requires: %s\n", #__VA_ARGS__);                \
      __jk_fail("library", __PRETTY_FUNCTION__);                      \
    }                                                                 \
  } while (false)

#undef __glibcxx_requires_subscript
#define __glibcxx_requires_subscript(_Index)                                                     \
  do {                                                                                           \
    if (_Index >= this->size() && !(_Index == this->size() && _Index > 0 && __jk_allows_end))    \
      __jk_fail_index(_Index, this->size(), __PRETTY_FUNCTION__);                                \
  } while (false)

#include <debug/debug.h>

// Only sorting goes astray with a comparator that is not strict: `max_element` with `<=` does what its writer means.
inline bool __jk_may_check_order(const char *__name) {
  const bool __sorts = !__builtin_strcmp(__name, "sort") || !__builtin_strcmp(__name, "stable_sort") ||
                       !__builtin_strcmp(__name, "nth_element");
  return __sorts && __jk_may_try_order;
}

// Tries each pair among the first few elements, so it takes constant time.
#define __JK_CHECK_ORDER(_First, _Last, _Forward, _Backward)                                      \
  do {                                                                                            \
    if (__builtin_is_constant_evaluated() || !__jk_may_check_order(__func__)) break;              \
    __jk_is_trying_order = 1;                                                                     \
    int __left = 0;                                                                               \
    for (auto __a = _First; __a != _Last && __left < __JK_ORDERED_COUNT; ++__a, (void)++__left) { \
      int __right = __left;                                                                       \
      for (auto __b = __a; __b != _Last && __right < __JK_ORDERED_COUNT; ++__b, (void)++__right)  \
        if (bool(_Forward) && bool(_Backward)) {                                                  \
          __jk_is_trying_order = 0;                                                               \
          __jk_begin_report();                                                                    \
          __jk_dprintf(2, "order: %d and %d\n", __left, __right);                                 \
          __jk_fail("library", __func__);                                                         \
        }                                                                                         \
    }                                                                                             \
    __jk_is_trying_order = 0;                                                                     \
  } while (false)
#undef __glibcxx_requires_irreflexive
#undef __glibcxx_requires_irreflexive2
#undef __glibcxx_requires_irreflexive_pred
#undef __glibcxx_requires_irreflexive_pred2
#define __glibcxx_requires_irreflexive(_First, _Last) __JK_CHECK_ORDER(_First, _Last, *__a < *__b, *__b < *__a)
#define __glibcxx_requires_irreflexive_pred(_First, _Last, _Less) \
  __JK_CHECK_ORDER(_First, _Last, _Less(*__a, *__b), _Less(*__b, *__a))
#define __glibcxx_requires_irreflexive2(_First, _Last)
#define __glibcxx_requires_irreflexive_pred2(_First, _Last, _Less)

// The library has no check of a set's or a map's comparator, so each new key is compared with itself on its way in.
// The macro meets the function's declaration too, and tells that from a call by its first word.
#if _GLIBCXX_RELEASE < 15
template <class _Less, class _Key> void __jk_check_key(_Less &__less, const _Key &__key) {
  if (!__jk_may_try_order) return;
  __jk_is_trying_order = 1;
  const bool __is_before_itself = bool(__less(__key, __key));
  __jk_is_trying_order = 0;
  if (__is_before_itself) __jk_fail("order", "0 and 0");
}
#define _Rb_tree_insert_and_rebalance(_First, ...) __JK_INSERT_##_First, __VA_ARGS__)
#define __JK_INSERT_const _Rb_tree_insert_and_rebalance(const
#define __JK_INSERT___insert_left \
  ::__jk_check_key(_M_impl._M_key_compare, _S_key(__z)), _Rb_tree_insert_and_rebalance(__insert_left
#endif

#ifndef _GLIBCXX_DEBUG
#define __JK_ORDERED_COUNT 4
#else
#define __JK_ORDERED_COUNT 32

// The debug mode of these trees takes cubic time. This stops the build, and the next one has constant-time checks.
#pragma GCC poison __gnu_pbds

// Correct solutions often form `begin() - 1`, copy an iterator that they never use again, or keep a heap with `>=`.
inline bool __jk_is_harmless(const char *__check) {
  const char *const __names[] = {"_advance_oob", "_retreat_oob", "_singular)", "_not_heap"};
  if (__builtin_strstr(__check, "_insert_singular")) return false;
  for (const char *__name : __names)
    if (__builtin_strstr(__check, __name)) return true;
  return false;
}

#undef _GLIBCXX_DEBUG_VERIFY_COND_AT
#define _GLIBCXX_DEBUG_VERIFY_COND_AT(_Test, _Message, _File, _Line, _Function) \
  if (!bool(_Test) && !__jk_is_harmless(#_Message))                             \
  __jk_begin_report(), __gnu_debug::_Error_formatter::_S_at(_File, _Line, _Function)._Message._M_error()

#undef __glibcxx_check_subscript
#define __glibcxx_check_subscript(_Index) __glibcxx_requires_subscript(_Index)
#undef __glibcxx_check_nonempty
#define __glibcxx_check_nonempty() __glibcxx_assert(!this->empty())
#endif
#endif
#endif
