import { extname } from 'node:path';

/** The endings of source files, by language. Letter case matters: `.C` is C++, and `.c` is C. */
export const SOURCE_ENDINGS = {
  c: ['.c'],
  cpp: ['.cpp', '.cc', '.cxx', '.c++', '.C'],
  python: ['.py', '.py3'],
  java: ['.java'],
  kotlin: ['.kt'],
  rust: ['.rs'],
  go: ['.go'],
  javascript: ['.js', '.mjs', '.cjs'],
  typescript: ['.ts', '.mts', '.cts'],
  shell: ['.sh', '.bash'],
  csharp: ['.cs'],
  ruby: ['.rb'],
  php: ['.php'],
  pascal: ['.pas'],
  ocaml: ['.ml'],
  haskell: ['.hs'],
} as const;

export type SourceLanguage = keyof typeof SOURCE_ENDINGS;

/** Whether the path ends as a source file of one of these languages does. */
export function isSourceIn(path: string, ...languages: readonly SourceLanguage[]): boolean {
  const ending = extname(path);
  return languages.some((language) => SOURCE_ENDINGS[language].some((known) => known === ending));
}
