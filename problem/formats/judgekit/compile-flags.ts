// A problem file may come from anybody, and compilers have many flags that run a program, load a plug-in or read a
// file (-wrapper, -B, -fplugin, -specs, -Wl, @FILE). So only flags that are known to do none of that are let through.
import { realpathSync } from 'node:fs';
import { split } from 'shlex';
import { UserError } from '../../../model/error.ts';
import { printable } from '../../../model/printable.ts';
import { PackageFolder } from '../../package/folder.ts';

const FLAG_WITH_VALUE = /^(-[DUILl]|-isystem|-iquote|-idirafter|-include|-imacros)(.*)$/s;
const MACRO = /^[A-Za-z_]\w*([=(][^\p{Cc}]*)?$/u;
/** Apple's linker has flags of its own that start with -l, and -lto_library loads a plug-in. */
const LIBRARY = /^(?!to_library|azy)\w[\w+.-]*$/;
const STANDARD_HEADER = 'bits/stdc++.h';

const FEATURES = (
  'asm associative-math builtin char8_t concepts coroutines elide-constructors exceptions fast-math ' +
  'finite-math-only float-store inline inline-functions lto math-errno ms-extensions omit-frame-pointer openmp ' +
  'optimize-sibling-calls permissive pic PIC pie PIE rtti sanitize-recover signed-char split-stack stack-protector ' +
  'stack-protector-all stack-protector-strong strict-aliasing strict-overflow trapping-math trapv tree-vectorize ' +
  'unroll-loops unsigned-char wrapv'
).split(' ');
const SETTINGS = (
  'bracket-depth constexpr-depth constexpr-loop-limit constexpr-ops-limit constexpr-steps diagnostics-color ' +
  'error-limit exec-charset fp-contract input-charset max-errors sanitize sanitize-recover sanitize-trap ' +
  'template-depth trivial-auto-var-init'
).split(' ');

const PLAIN_FLAGS: readonly RegExp[] = [
  /^-(O([0-3gsz]|fast)?|g(gdb)?[0-3]?|w|ansi|pedantic(-errors)?|pthread|static(-lib(gcc|stdc\+\+))?)$/,
  /^-std(lib)?=[\w+]+$/,
  // With a comma, -W would hand the rest to the linker, the assembler or the preprocessor.
  /^-W[\w+=-]*$/,
  /^-Wl,(-z,stack-size=|--stack[=,]|-stack_size,)\w+$/,
  /^-m(32|64|(arch|tune|cpu|fpmath)=[\w.+-]+|(no-)?(s?sse|avx|bmi|fma|popcnt|lzcnt|abm|aes|pclmul)[\w.]*)$/,
  new RegExp(`^-f(no-)?(${FEATURES.join('|')})$`),
  new RegExp(`^-f(no-)?(${SETTINGS.join('|')})=\\w[\\w,-]*$`),
];

function splitFlags(text: string): string[] {
  try {
    return split(text);
  } catch {
    throw new UserError('a quote or an escape is left open.', 'Close it.');
  }
}

function refuseFlag(flag: string): never {
  throw new UserError(
    `${printable(flag)} is not among the C and C++ flags that a problem file may set.`,
    'If you trust it, pass it with --compile-flags, or put it in your languages.yaml.',
  );
}

function readValueFlag(flag: string, value: string, folder: PackageFolder): string[] {
  if (value === '') throw new UserError(`${flag} has no value.`, 'Add one, or remove the flag.');
  if (flag === '-D' || flag === '-U') return MACRO.test(value) ? [flag + value] : refuseFlag(flag + value);
  if (flag === '-l') return LIBRARY.test(value) ? [flag + value] : refuseFlag(flag + value);
  if (flag === '-include' && value === STANDARD_HEADER) return [flag, value];

  const path = folder.find(value);
  if (path !== null) return [flag, realpathSync.native(path)];
  throw new UserError(
    `${flag} names ${printable(value)}, which does not exist.`,
    "The path starts from the problem's folder.",
  );
}

/** The flags as words, with every path made absolute. `allowedPaths` are those of `--allow-read`. */
export function readCompileFlags(text: string, folder: string, allowedPaths: readonly string[]): string[] {
  const packageFolder = new PackageFolder(folder, allowedPaths);
  const given = splitFlags(text);
  const words: string[] = [];

  for (let index = 0; index < given.length; index += 1) {
    const word = given[index] ?? '';
    const [, flag, attached] = FLAG_WITH_VALUE.exec(word) ?? [];
    if (flag !== undefined)
      words.push(...readValueFlag(flag, attached || (given[++index] ?? ''), packageFolder));
    else if (PLAIN_FLAGS.some((pattern) => pattern.test(word))) words.push(word);
    else refuseFlag(word);
  }
  return words;
}
