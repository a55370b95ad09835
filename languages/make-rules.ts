/** The files in each rule of a dependency list in make's syntax, as gcc and rustc write it. The source comes first. */
export function parseMakeRules(text: string): string[][] {
  return text
    .replace(/\\\r?\n/g, ' ')
    .split('\n')
    .filter((line): boolean => !line.startsWith('#') && line.includes(': '))
    .map((line): string[] => line.slice(line.indexOf(': ') + 2).match(/(?:\\ |\S)+/g) ?? [])
    .map((words): string[] => words.map((word) => word.replace(/\\([ #:])|\$(\$)/g, '$1$2')));
}
