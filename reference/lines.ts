export interface Line {
  /** Counted from 1. */
  readonly number: number;
  readonly words: readonly string[];
}

const DECIMAL = /^[+-]?(\d{1,20}(\.\d{0,20})?|\.\d{1,20})$/;

/** Splits the text into its non-empty lines, and each line into words. */
export function splitLines(text: string): Line[] {
  return text.split(/\r\n?|\n/).flatMap((line, index) => {
    const content = line.trim();
    return content === '' ? [] : [{ number: index + 1, words: content.split(/\s+/) }];
  });
}

/** Returns the words of the first line, which must hold one number for each of `names`. */
export function readHeader(lines: readonly Line[], names: readonly string[]): readonly string[] {
  const [first] = lines;
  if (first?.words.length !== names.length) throw new Error(`The first line must be "${names.join(' ')}".`);
  assertDecimals(first);
  return first.words;
}

export function readCount(name: string, word: string | undefined): number {
  if (/^\d+$/.test(word ?? '') && Number(word) > 0) return Number(word);
  throw new Error(`${name} is ${word}, but it must be a positive integer.`);
}

/** The lines after the first, which must be `count` lines of `width` words. */
export function readBody(lines: readonly Line[], count: number, width: number): Line[] {
  const body = lines.slice(1);
  const odd = body.find(({ words }) => words.length !== width);
  if (odd) throw new Error(`Line ${odd.number} must hold ${width} values, but it holds ${odd.words.length}.`);
  if (body.length === count) return body;
  throw new Error(`The first line calls for ${count} more lines, but there are ${body.length}.`);
}

export function assertDecimals({ number, words }: Line): void {
  const odd = words.find((word) => !DECIMAL.test(word));
  if (odd === undefined) return;
  throw new Error(
    `Line ${number} holds ${JSON.stringify(odd.slice(0, 50))} in place of a number such as 7 or -0.25.`,
  );
}
