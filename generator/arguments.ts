import { split } from 'shlex';
import type { Draw } from '../model/draw.ts';
import { UserError } from '../model/error.ts';

const PLACEHOLDER = /\{seed\}|\{(-?\d+(?:e\d{1,2})?)\.\.(-?\d+(?:e\d{1,2})?)\}/g;
const EXAMPLE = 'Write them like "{seed} {1..50}".';

function splitWords(template: string): string[] {
  try {
    return split(template);
  } catch {
    throw new UserError(`The generator's arguments leave a quote open: ${template}`, EXAMPLE);
  }
}

function parseBound(text: string): bigint {
  const [digits = '', exponent = '0'] = text.split('e');
  return BigInt(digits) * 10n ** BigInt(exponent);
}

function drawInRange(placeholder: string, min: bigint, max: bigint, draw: Draw): string {
  if (min > max)
    throw new UserError(`The generator's argument ${placeholder} has bounds that cross.`, EXAMPLE);
  // Most ranges are lengths. Drawing them as sizes makes a search try small values first.
  const canBeSize = min >= 0n && max <= Number.MAX_SAFE_INTEGER;
  return String(canBeSize ? draw.size(Number(min), Number(max)).value : draw.bigInteger(min, max));
}

/** The words of a generator's arguments, with `{seed}` and each range such as `{1..50}` drawn. */
export function drawArguments(template: string, draw: Draw): string[] {
  let seed: number | undefined;
  return splitWords(template).map((word) =>
    word.replace(PLACEHOLDER, (placeholder: string, min?: string, max?: string): string => {
      if (min !== undefined && max !== undefined) {
        return drawInRange(placeholder, parseBound(min), parseBound(max), draw);
      }
      seed ??= draw.seed();
      return String(seed);
    }),
  );
}
