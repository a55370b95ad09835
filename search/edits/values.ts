// Edits that change what tokens hold, and leave the input's shape as it is.
import type { Draw } from '../../model/draw.ts';
import {
  type Edit,
  findBounds,
  type Grid,
  isInteger,
  listPlaces,
  type Palette,
  type Place,
  pickPlace,
  readToken,
  writeToken,
} from './grid.ts';

type ChooseNumber = (old: bigint, draw: Draw, bounds: readonly bigint[]) => bigint;

/** Random tests come close to a bound such as 10^9 without reaching it. */
function roundOutward(value: bigint): bigint {
  if (value < 0n) return -roundOutward(-value);
  const unit = 10n ** BigInt(String(value).length - 1);
  return ((value + unit - 1n) / unit) * unit;
}

const nudge: ChooseNumber = (old, draw) => old + draw.pick([-1n, 1n, -1n, 1n, -2n, 2n]);
const scale: ChooseNumber = (old, draw) => draw.pick([old * 2n, old / 2n, old * 10n, old / 10n, -old]);
const chooseSmall: ChooseNumber = (_old, draw) => BigInt(draw.integer(0, draw.pick([1, 3, 10])));
const chooseBound: ChooseNumber = (old, draw, bounds) =>
  draw.pick([...bounds, ...[old, ...bounds].map(roundOutward)]);
const chooseWithin: ChooseNumber = (old, draw, [least = old, greatest = old]) =>
  draw.bigInteger(least, greatest);

function changeNumber(choose: ChooseNumber): Edit {
  return (grid: Grid, draw: Draw, palette: Palette): void => {
    const place = pickPlace(grid, draw, isInteger);
    if (place !== null)
      writeToken(grid, place, choose(BigInt(readToken(grid, place)), draw, findBounds(palette, place)));
  };
}

/** The numbers of one line, or of one column of the lines that are as wide as it. */
function pickRun(grid: Grid, draw: Draw): Place[] {
  const place = pickPlace(grid, draw, isInteger);
  if (place === null) return [];

  const [chosenRow, chosenColumn] = place;
  const isAcross = draw.boolean();
  return listPlaces(grid, isInteger).filter(([row, column]) =>
    isAcross
      ? row === chosenRow
      : row > 0 && column === chosenColumn && grid[row]?.length === grid[chosenRow]?.length,
  );
}

/** Ties and extremes throughout a list are what random tests lack most. */
const fillRun: Edit = (grid, draw, palette) => {
  const places = pickRun(grid, draw);
  const choose = draw.pick([chooseSmall, chooseSmall, chooseBound, chooseWithin, nudge]);
  const chooseAt = (place: Place): bigint =>
    choose(BigInt(readToken(grid, place)), draw, findBounds(palette, place));

  const few = draw.boolean() ? places.slice(0, draw.integer(1, 3)).map(chooseAt) : null;
  for (const place of places) writeToken(grid, place, few === null ? chooseAt(place) : draw.pick(few));
};

const sortRun: Edit = (grid, draw) => {
  const places = pickRun(grid, draw);
  const sign = draw.pick([1, -1]);
  const tokens = places
    .map((place) => readToken(grid, place))
    .sort((left, right) => sign * (Number(left) - Number(right)));
  for (const [index, place] of places.entries()) writeToken(grid, place, tokens[index] ?? '');
};

/** From this input or from another test. A number stays a number, and a word a word. */
const copyToken: Edit = (grid, draw, { grids }) => {
  const place = pickPlace(grid, draw, () => true);
  if (place === null) return;

  const isNumber = isInteger(readToken(grid, place));
  const donor = draw.pick([grid, grid, draw.pick(grids)]);
  const from = pickPlace(donor, draw, (token) => isInteger(token) === isNumber);
  if (from === null) return;

  const token = readToken(donor, from);
  writeToken(grid, place, isNumber ? BigInt(token) + draw.pick([0n, 0n, 1n, -1n]) : token);
};

const changeLetters: Edit = (grid, draw, { grids }) => {
  // A long number may be a string of digits.
  const isWord = (token: string): boolean => !isInteger(token) || token.length > 2;
  const place = pickPlace(grid, draw, isWord);
  const donor = draw.pick([grid, draw.pick(grids)]);
  const from = pickPlace(donor, draw, isWord);
  if (place === null || from === null) return;

  const letters = [...readToken(grid, place)];
  const start = draw.integer(0, letters.length - 1);
  const end = draw.pick([start + 1, start + 1, draw.integer(start + 1, letters.length)]);
  writeToken(grid, place, letters.fill(draw.pick([...readToken(donor, from)]), start, end).join(''));
};

/** A number inside a word, as in `08:30` or `2.50`, keeps its width. */
const nudgeWithinWord: Edit = (grid, draw) => {
  const place = pickPlace(grid, draw, (token) => !isInteger(token) && /\d/.test(token));
  if (place === null) return;

  const token = readToken(grid, place);
  const { 0: digits, index } = draw.pick([...token.matchAll(/\d{1,18}/g)]);
  const value = draw.pick([nudge(BigInt(digits), draw, []), 0n]);
  const changed = String(value < 0n ? 1n : value).padStart(digits.length, '0');
  writeToken(grid, place, token.slice(0, index) + changed + token.slice(index + digits.length));
};

export const VALUE_EDITS: readonly Edit[] = [
  ...[nudge, nudge, scale, chooseSmall, chooseBound, chooseWithin].map(changeNumber),
  fillRun,
  fillRun,
  sortRun,
  copyToken,
  copyToken,
  changeLetters,
  nudgeWithinWord,
];
