import { type Content, readContentText, textContent } from '../../../model/content.ts';

/** An output or an answer. Each line keeps its own ending. */
export type Lines = readonly string[];

/** A blank line goes with the line before it, since many problems part their tests' answers with one. */
export function splitLines(content: Content): Lines {
  const lines: string[] = [];
  for (const line of readContentText(content).split(/(?<=\n)/)) {
    if (line.trim() !== '') lines.push(line);
    else if (lines.length > 0) lines[lines.length - 1] += line;
  }
  return lines;
}

export function joinLines(lines: Lines): Content {
  return textContent(lines.join(''));
}

export function areSameLines(left: Lines, right: Lines): boolean {
  return left.length === right.length && left.every((line, index) => line.trim() === right[index]?.trim());
}

export function takeLast(lines: Lines, count: number): Lines {
  return lines.slice(Math.max(0, lines.length - count));
}

export function haveSameTokenCounts(left: Lines, right: Lines): boolean {
  const countTokens = (line = ''): number => line.trim().split(/\s+/).length;
  return (
    left.length === right.length &&
    left.every((line, index) => countTokens(line) === countTokens(right[index]))
  );
}
