export const STANDARD_HEADER = 'bits/stdc++.h';

const HEADERS =
  `algorithm any array atomic bit bitset cassert cctype cerrno cfenv cfloat charconv chrono cinttypes climits
  clocale cmath compare complex concepts condition_variable csetjmp csignal cstdarg cstddef cstdint cstdio cstdlib
  cstring ctime cwchar cwctype deque exception format forward_list fstream functional future initializer_list iomanip
  ios iosfwd iostream istream iterator limits list locale map memory mutex new numbers numeric optional ostream queue
  random ranges ratio regex set span sstream stack stdexcept streambuf string string_view thread tuple type_traits
  typeindex typeinfo unordered_map unordered_set utility valarray variant vector`.split(/\s+/);

/** For standard libraries other than GCC's, such as Apple's, which have no such header. */
export function createStandardHeader(): string {
  return HEADERS.map((name): string => `#if __has_include(<${name}>)\n#include <${name}>\n#endif\n`).join('');
}
