import { UserError } from '../../model/error.ts';
import { printable } from '../../model/printable.ts';

const SHOWN_COLUMNS = 60;

export interface Located {
  readonly text: string;
  readonly origin: string;
}

/** An error that points at `offset`. `nextStep` shows a correct form. */
export function errorAt(
  { text, origin }: Located,
  offset: number,
  cause: string,
  nextStep: string,
): UserError {
  const linesBefore = text.slice(0, offset).split('\n');
  const before = linesBefore.at(-1) ?? '';
  const [after = ''] = text.slice(offset, offset + SHOWN_COLUMNS).split('\n');

  const shown = (part: string): string => printable(part.replaceAll('\t', ' '));
  const shownBefore = shown(before.slice(-SHOWN_COLUMNS));
  const place = `${origin}, line ${linesBefore.length}, column ${before.length + 1}`;
  const picture = `  ${shownBefore}${shown(after)}\n  ${' '.repeat(shownBefore.length)}^`;
  return new UserError(`${place}: ${printable(cause)}.\n${picture}`, nextStep);
}

/** Reads a description's text, and makes errors that point at a place in it. */
export class Scanner implements Located {
  readonly text: string;
  readonly origin: string;
  offset = 0;

  constructor(text: string, origin: string) {
    this.text = text;
    this.origin = origin;
  }

  /** `pattern` must be sticky. */
  peek(pattern: RegExp): RegExpExecArray | null {
    pattern.lastIndex = this.offset;
    return pattern.exec(this.text);
  }

  take(pattern: RegExp): RegExpExecArray | null {
    const match = this.peek(pattern);
    if (match !== null) this.offset += match[0].length;
    return match;
  }

  skip(word: string): boolean {
    const isThere = this.text.startsWith(word, this.offset);
    if (isThere) this.offset += word.length;
    return isThere;
  }

  expect(word: string, nextStep: string): void {
    if (!this.skip(word)) throw this.unexpected(`"${word}"`, nextStep);
  }

  unexpected(wanted: string, nextStep: string): UserError {
    const [next = ''] = this.peek(/./suy) ?? [];
    const found = { '': 'the end', '\n': 'the end of the line', ' ': 'a space' }[next] ?? `"${next}"`;
    return this.error(`expected ${wanted}, found ${found}`, nextStep);
  }

  error(cause: string, nextStep: string, offset: number = this.offset): UserError {
    return errorAt(this, offset, cause, nextStep);
  }
}
