import { MINUS, PLUS, ZERO } from './bytes.ts';
import type { Reader } from './reader.ts';
import type { AnswerShape } from './rules.ts';
import { INTEGER, WORD } from './token.ts';

export const SHAPE_NAMES: Readonly<Record<AnswerShape, string>> = {
  number: 'a number',
  integer: 'an integer with no + and no leading zero',
  int32: 'a 32-bit integer with no + and no leading zero',
  int64: 'a 64-bit integer with no + and no leading zero',
  'yes-no': 'YES or NO',
};

export function hasShape(reader: Reader, shape: AnswerShape): boolean {
  switch (shape) {
    case 'number':
      return reader.form !== WORD;
    case 'integer':
      return isPlainInteger(reader);
    case 'int32':
      return isPlainInteger(reader) && reader.mantissa >= -(2 ** 31) && reader.mantissa < 2 ** 31;
    case 'int64':
      return isPlainInteger(reader) && (Math.abs(reader.mantissa) < 9e18 || fitsInt64(reader));
    case 'yes-no':
      return /^(yes|no)$/i.test(reader.tokenText());
  }
}

function isPlainInteger({ form, window, tokenStart, tokenEnd }: Reader): boolean {
  if (form !== INTEGER || window[tokenStart] === PLUS) return false;
  return (
    tokenEnd === tokenStart + 1 || window[window[tokenStart] === MINUS ? tokenStart + 1 : tokenStart] !== ZERO
  );
}

function fitsInt64(reader: Reader): boolean {
  const value = reader.decimal();
  return value?.exponent === 0 && BigInt.asIntN(64, value.digits) === value.digits;
}
