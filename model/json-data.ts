import { UserError } from './error.ts';
import { displayPath } from './locations.ts';

const DEEPEST_LEVEL = 64;
const MOST_VALUES = 8_000_000;

/** Parses a file's text. Memory grows with the values and not with the bytes, so they are counted first. */
export function parseJsonWithinLimits(text: string, path: string): unknown {
  let [level, valueCount, isInString] = [0, 0, false];
  for (let index = 0; index < text.length; index += 1) {
    const character = text[index];
    if (character === '"') isInString = !isInString;
    else if (isInString) index += character === '\\' ? 1 : 0;
    else if (character === ']' || character === '}') level -= 1;
    else if (character === '[' || character === '{' || character === ',') {
      level += character === ',' ? 0 : 1;
      valueCount += 1;
      if (level <= DEEPEST_LEVEL && valueCount <= MOST_VALUES) continue;
      const excess =
        level > DEEPEST_LEVEL ? `${DEEPEST_LEVEL} levels` : `${MOST_VALUES.toLocaleString('en')} values`;
      throw new UserError(
        `${displayPath(path)} has more than ${excess}.`,
        'Check that it is the right file.',
      );
    }
  }
  return JSON.parse(text);
}
