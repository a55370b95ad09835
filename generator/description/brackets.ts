import type { Draw, Size } from '../../model/draw.ts';

/** Each place of a balanced word draws a roll from 0 to this. A low roll opens a bracket, and a high one closes. */
export const HIGHEST_ROLL = 2 ** 30 - 1;

/** `pairs` holds each opening bracket, then its closing one. With uniform rolls, every such word is equally likely. */
export function drawBalanced(draw: Draw, size: Size, pairs: readonly string[]): string {
  const kinds = Array.from({ length: pairs.length / 2 }, (_, kind) => kind);
  const closers: string[] = [];

  const drawBracket = (index: number): string => {
    // The share of all the ways to finish the word that start by closing a bracket.
    const [depth, left] = [closers.length, size.value - index];
    const closingShare = (depth * (left + depth + 2)) / (2 * left * (depth + 1));
    const roll = draw.integer(0, HIGHEST_ROLL);
    const kind = kinds.length > 1 ? draw.pick(kinds) : 0;
    if (depth === left || (depth > 0 && roll >= (1 - closingShare) * HIGHEST_ROLL))
      return closers.pop() as string;

    closers.push(pairs[2 * kind + 1] as string);
    return pairs[2 * kind] as string;
  };
  return draw.list(size, drawBracket).join('');
}

/** Why a word is not balanced, or null. `options` are the places of its characters in the pairs. */
export function findImbalance(options: readonly number[]): string | null {
  const openAt: number[] = [];
  for (const [index, option] of options.entries()) {
    if (option % 2 === 0) openAt.push(index);
    else if (options[openAt.pop() ?? -1] !== option - 1)
      return `character ${index + 1} closes no bracket of its kind`;
  }
  const [unclosed] = openAt;
  return unclosed === undefined ? null : `character ${unclosed + 1} is never closed`;
}
