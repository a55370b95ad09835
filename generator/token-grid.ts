// An input as lines of tokens, for changing one whose structure is unknown.

export function splitGrid(text: string): string[][] {
  return text
    .replace(/\n$/, '')
    .split('\n')
    .map((line) => line.match(/\S+/g) ?? []);
}

export function joinGrid(grid: readonly (readonly string[])[]): string {
  return grid.map((tokens) => `${tokens.join(' ')}\n`).join('');
}
