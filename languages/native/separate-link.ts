import { quote } from 'shlex';

// A fork server needs a second link. So where one can be offered, a build compiles and links in two steps, and keeps
// the object file.

export const OBJECT_NAME = 'program.o';

const COMPILES_ONLY = /^-(std=|D.|U.|W(?![pal],)|w$|pedantic|pipe$)/;
const LINKS_ONLY = /^-(l(m|pthread|stdc\+\+)|static(-lib\S+)?|s)$/;
const DOES_BOTH =
  /^-(O|g\d?$|ggdb\d?$|pthread$|m(?!x?32$|16$)|f(no-|wrapv|trapv|unroll-|fast-math|permissive|constexpr-|template-|max-errors|diagnostics-|stack-protector|(un)?signed-char))/;
const TAKES_PATH = /^-(I|isystem|iquote|idirafter|include|imacros)$/;

export interface StepFlags {
  readonly compile: readonly string[];
  readonly link: readonly string[];
}

/** Null unless every flag is known to leave the start of a program as usual, which a sanitizer or a library may not. */
export function divideFlags(words: readonly string[]): StepFlags | null {
  if (process.platform !== 'linux' || process.arch !== 'x64') return null;

  const compile: string[] = [];
  const link: string[] = [];
  for (const [index, word] of words.entries()) {
    if (TAKES_PATH.test(word) || TAKES_PATH.test(words[index - 1] ?? '') || COMPILES_ONLY.test(word))
      compile.push(word);
    else if (LINKS_ONLY.test(word)) link.push(word);
    else if (DOES_BOTH.test(word)) for (const step of [compile, link]) step.push(word);
    else return null;
  }
  return { compile, link };
}

/** One command for both steps, since confining a command costs more than a shell does. */
export function chainSteps(compile: readonly string[], link: readonly string[]): string[] {
  return ['/bin/sh', '-c', `"$@" && exec ${link.map(quote).join(' ')}`, 'sh', ...compile];
}
