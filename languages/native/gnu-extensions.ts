import { adviseInstalling } from '../install-advice.ts';
import type { NativeToolchain } from './toolchain.ts';

/** Parts of GCC's library that libc++ lacks, each with the advice for a message that names it. */
const EXTENSIONS: readonly (readonly [pattern: RegExp, name: string, substitute?: string])[] = [
  [/pb_ds|__gnu_pbds|bits\/extc\+\+\.h/, 'pb_ds'],
  [/ext\/rope|__gnu_cxx/, '__gnu_cxx'],
  [/\b__gcd\b/, '__gcd', 'std::gcd'],
  [/\b__lg\b/, '__lg', 'std::bit_width(unsigned(x)) - 1'],
  [/\b_Find_(first|next)\b/, "bitset's _Find_first and _Find_next"],
  [/'bits\/[^']+' file not found|bits\/stdc\+\+\.h:\d+:\d+: fatal error/, 'A header in bits/'],
];
// Other lines quote the source, where a name may stand by chance. libc++ has a `__gcd` that refuses signed numbers.
const BLAMING_LINE = /^\S.*:\d+:\d+: ((fatal )?error: |note: in instantiation of ).*/gm;

/** Adds the cause to the messages of a compiler that failed for want of a GNU extension. */
export function explainGnuExtensions(diagnostics: string, { hasGnuLibrary }: NativeToolchain): string {
  if (hasGnuLibrary) return diagnostics;

  const blame = diagnostics.match(BLAMING_LINE)?.join('\n') ?? '';
  const causes = EXTENSIONS.filter(([pattern]): boolean => pattern.test(blame)).map(
    ([, name, substitute]): string =>
      `${name} belongs to GCC's library, and this compiler uses another.${substitute ? ` Standard C++ has ${substitute}.` : ''}`,
  );
  if (causes.length === 0) return diagnostics;
  return [
    ...causes,
    `A judge with GCC may accept this source. ${adviseInstalling('g++')}`,
    '',
    diagnostics,
  ].join('\n');
}
