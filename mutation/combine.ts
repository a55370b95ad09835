import { applyMutant, type Choice, type MutatedFile, type SourceMutant } from './change.ts';

/** The variable of the environment that holds the chosen mutant's number, counted from 1. */
export const CHOICE_VARIABLE = 'JUDGEKIT_MUTANT';

/**
 * It includes no header, so that the program sees no new names. The priority puts it after the fork server and before
 * the program's own initialisers, which may run mutated code.
 */
const NATIVE_CHOOSER = `
#ifndef JUDGEKIT_CHOSEN
#define JUDGEKIT_CHOSEN(number) __builtin_expect(judgekit_mutant == number, 0)
#define JUDGEKIT_QUOTE(text) #text
#define JUDGEKIT_SYMBOL(prefix, name) JUDGEKIT_QUOTE(prefix) name
extern char *judgekit_getenv(const char *) __asm__(JUDGEKIT_SYMBOL(__USER_LABEL_PREFIX__, "getenv"));
static int judgekit_mutant;
__attribute__((constructor(101))) static void judgekit_choose(void) {
  const char *judgekit_digit = judgekit_getenv("${CHOICE_VARIABLE}");
  while (judgekit_digit && *judgekit_digit) judgekit_mutant = 10 * judgekit_mutant + *judgekit_digit++ - '0';
}
#endif
`;
/** The field is final, so the JIT drops every mutant that is not chosen. */
const JAVA_CHOOSER = `
final class JudgekitMutant {
  static final String TEXT = System.getenv("${CHOICE_VARIABLE}");
  static final int CHOSEN = TEXT == null ? 0 : Integer.parseInt(TEXT);
}
`;
/** The precompiled header serves only while this comes first. */
const OPENING_INCLUDE =
  /^(?:\s|\/\/.*[\r\n]|\/\*(?:[^*]|\*(?!\/))*\*\/)*#[ \t]*include[ \t]*[<"]bits\/stdc\+\+\.h[>"]/;
const NUMBER_IN_TEST = /(?:JUDGEKIT_CHOSEN\(|JudgekitMutant\.CHOSEN == )(\d+)/;

interface Site extends Choice {
  readonly numbers: number[];
}

export interface CombinedSource {
  readonly text: string;
  /** The mutants that a compiler's error on this line speaks against. */
  readonly blame: (line: number) => SourceMutant[];
}

/** The choices with the numbers of their mutants. Each comes before those that lie inside it. */
function listSites(mutants: readonly SourceMutant[]): Site[] {
  const sites = new Map<string, Site>();
  mutants.forEach(({ change: { choice } }, index): void => {
    if (choice === null) return;
    const key = `${choice.start} ${choice.end} ${choice.form}`;
    sites.set(key, { ...choice, numbers: [...(sites.get(key)?.numbers ?? []), index + 1] });
  });
  return [...sites.values()].sort(
    (left, right): number =>
      left.start - right.start ||
      right.end - left.end ||
      Number(right.form === 'condition') - Number(left.form === 'condition'),
  );
}

/**
 * One source that holds the mutants of a file, and acts as the original unless one is chosen:
 * `a < b` becomes `(chosen == 17 ? (a <= b) : (a < b))`. Each changed form starts a line, so that an error names it.
 */
export function combineMutants(source: MutatedFile, mutants: readonly SourceMutant[]): CombinedSource {
  const { text, grammar } = source;
  const isJava = grammar === 'java';
  const sites = listSites(mutants);
  let nextSite = 0;

  function writeSite(site: Site): string {
    const { form, numbers } = site;
    // In C++ a condition may be a number, a pointer or a stream, and both sides of `?:` need one type.
    const wrap = (code: string): string => `${form === 'condition' && !isJava ? '!!' : ''}(${code})`;
    const branches = numbers.map((number): string => {
      const test = isJava ? `JudgekitMutant.CHOSEN == ${number}` : `JUDGEKIT_CHOSEN(${number})`;
      const changed = applyMutant(mutants[number - 1] as SourceMutant, site);
      return form === 'statement' ? `\nif (${test}) {${changed}} else` : `\n${test} ? ${wrap(changed)} :`;
    });

    const original = writeSpan(site.start, site.end);
    return form === 'statement'
      ? `{${branches.join('')} {${original}}}`
      : `(${branches.join('')} ${wrap(original)})`;
  }

  function writeSpan(start: number, end: number): string {
    let written = '';
    let position = start;
    for (let site = sites[nextSite]; site !== undefined && site.start < end; site = sites[nextSite]) {
      nextSite++;
      written += text.slice(position, site.start) + writeSite(site);
      position = site.end;
    }
    return written + text.slice(position, end);
  }

  const opening = OPENING_INCLUDE.exec(text)?.[0] ?? '';
  const body = writeSpan(opening.length, text.length);
  const combined = isJava ? body + JAVA_CHOOSER : opening + NATIVE_CHOOSER + body;
  const lines = combined.split(/\r\n?|\n/);
  return {
    text: combined,
    blame(line): SourceMutant[] {
      // A changed form may take several lines.
      const opener = lines.slice(0, line).findLast((other): boolean => NUMBER_IN_TEST.test(other));
      const mutant = mutants[Number(NUMBER_IN_TEST.exec(opener ?? '')?.[1]) - 1];
      return mutant === undefined ? [] : [mutant];
    },
  };
}
