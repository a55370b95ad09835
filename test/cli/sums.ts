export const RIGHT_SUM = 'read a b; echo $((a + b))\n';

/** A shell solution that is wrong where the first number matches this `case` pattern. */
export function wrongOn(pattern: string) {
  return `read a b; case $a in ${pattern}) echo wrong;; *) echo $((a + b));; esac\n`;
}

/** `test/1` holds "1 1", and so on. */
export function sumCases(count: number) {
  const files: Record<string, string> = {};
  for (let number = 1; number <= count; number += 1) {
    files[`test/${number}.in`] = `${number} 1\n`;
    files[`test/${number}.out`] = `${number + 1}\n`;
  }
  return files;
}
