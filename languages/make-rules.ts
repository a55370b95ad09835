/** The files in each rule of a dependency list in make's syntax, as gcc and rustc write it. The source comes first. */
export function parseMakeRules(text: string): string[][] {
  // Only ASCII's blanks part the names. A full-width space in one is not escaped.
  return text
    .replace(/\\\r?\n/g, ' ')
    .split('\n')
    .filter((line): boolean => !line.startsWith('#') && line.includes(': '))
    .map((line): string[] => line.slice(line.indexOf(': ') + 2).match(/(?:\\ |[^ \t\r])+/g) ?? [])
    .map((words): string[] => words.map((word) => word.replace(/\\([ #:])|\$(\$)/g, '$1$2')));
}
