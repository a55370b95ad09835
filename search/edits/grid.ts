import { splitGrid } from '../../generator/token-grid.ts';
import type { Draw } from '../../model/draw.ts';

/** An input as lines of tokens. An edit changes it in place. */
export type Grid = string[][];

export type Place = readonly [row: number, column: number];

/** What the problem's tests hold. It hints at the bounds and the alphabet, which only the validator knows. */
export interface Palette {
  /** The least and the greatest number at each place of the first line. */
  readonly headBounds: readonly (readonly bigint[])[];
  /** The same for the other lines, by column. Long lines share the last entry. */
  readonly bodyBounds: readonly (readonly bigint[])[];
  readonly grids: readonly Grid[];
}

/** Does nothing where the input has no place for it. */
export type Edit = (grid: Grid, draw: Draw, palette: Palette) => void;

const OWN_BOUNDS_COLUMNS = 6;

/** A token with a leading zero is a word, such as a row of bits. */
export function isInteger(token: string): boolean {
  return /^(0|-?[1-9]\d{0,18})$/.test(token);
}

export function readToken(grid: Grid, [row, column]: Place): string {
  return grid[row]?.[column] ?? '';
}

export function writeToken(grid: Grid, [row, column]: Place, token: string | bigint | number): void {
  grid[row]?.splice(column, 1, String(token));
}

export function listPlaces(grid: Grid, fits: (token: string) => boolean): Place[] {
  return grid.flatMap((tokens, row) =>
    tokens.flatMap((token, column): Place[] => (fits(token) ? [[row, column]] : [])),
  );
}

/** Half of the time a line is drawn first, or the few numbers of a heading would be lost among a long list's. */
export function pickPlace(grid: Grid, draw: Draw, fits: (token: string) => boolean): Place | null {
  const places = listPlaces(grid, fits);
  if (places.length === 0) return null;
  if (draw.boolean()) return draw.pick(places);

  const chosenRow = draw.pick([...new Set(places.map(([row]) => row))]);
  return draw.pick(places.filter(([row]) => row === chosenRow));
}

export function findBounds({ headBounds, bodyBounds }: Palette, [row, column]: Place): readonly bigint[] {
  return (row === 0 ? headBounds : bodyBounds)[Math.min(column, OWN_BOUNDS_COLUMNS)] ?? [];
}

/** `texts` are the tests, or the first lines of the large ones. */
export function makePalette(texts: readonly string[]): Palette {
  const grids = texts.map(splitGrid);
  const headBounds: bigint[][] = [];
  const bodyBounds: bigint[][] = [];
  for (const grid of grids) {
    for (const place of listPlaces(grid, isInteger)) {
      const bounds = place[0] === 0 ? headBounds : bodyBounds;
      const column = Math.min(place[1], OWN_BOUNDS_COLUMNS);
      const value = BigInt(readToken(grid, place));
      const [least = value, greatest = value] = bounds[column] ?? [];
      bounds[column] = [value < least ? value : least, value > greatest ? value : greatest];
    }
  }
  return { headBounds, bodyBounds, grids };
}
