import { randomFillSync } from 'node:crypto';
import { hasShape } from './answer-shape.ts';
import { lowerCase } from './bytes.ts';
import type { BadAnswer } from './outcome.ts';
import type { Reader } from './reader.ts';
import type { AnswerRules, Rules } from './rules.ts';
import type { Steps } from './steps.ts';

export const HASH_WORDS = 4;
const PIECES_PER_STEP = 4096;

/** Drawn anew in each process, so that no output can be made to collide with an answer. */
const KEY = randomFillSync(new Int32Array(HASH_WORDS));

/** Hashes are added up, so the last byte must reach every bit. No item holds a newline. */
const ENDING = Buffer.from('\n'.repeat(HASH_WORDS));

/** The hash lasts only for the visit. `start` and `end` are offsets in the source. */
export type ItemVisitor = (hash: Int32Array, start: number, end: number) => void;

/** Empty lines are counted apart, because one at the end may be a line or may be padding. */
export interface EmptyLines {
  readonly kind: 'empty-lines';
  readonly innerCount: number;
  readonly trailingCount: number;
  /** Of the last inner one. */
  readonly offset: number;
}

/** Visits a 128-bit hash of each line that is not empty, or of each token. */
export function* visitItems(
  reader: Reader,
  rules: Rules,
  answer: AnswerRules | null,
  visit: ItemVisitor,
): Steps<EmptyLines | BadAnswer> {
  const hash = Int32Array.from(KEY);
  const isByLine = rules.unordered === 'line';
  let start = -1;
  let innerCount = 0;
  let offset = 0;
  for (let pieceCount = 1; ; pieceCount += 1) {
    const isLoaded = reader.load();
    if (!isLoaded) yield* reader.fetch();
    if (!isLoaded || pieceCount % PIECES_PER_STEP === 0) yield;
    const isFirst = start < 0;
    if (isFirst || !isByLine || reader.newlineCount > 0 || reader.isAtEnd) {
      if (!isFirst) {
        mix(hash, ENDING, 0, ENDING.length, false);
        visit(hash, start, reader.gapOffset());
        for (let lane = 0; lane < HASH_WORDS; lane += 1) hash[lane] = KEY[lane] as number;
      }
      const emptyCount = isByLine ? Math.max(0, reader.newlineCount - (isFirst ? 0 : 1)) : 0;
      if (reader.isAtEnd) return { kind: 'empty-lines', innerCount, trailingCount: emptyCount, offset };
      start = isByLine ? reader.indentOffset() : reader.tokenSpan().start;
      innerCount += emptyCount;
      if (emptyCount > 0) offset = start - 1;
    }
    if (answer !== null && !hasShape(reader, answer.shape))
      return { kind: 'bad-answer', token: reader.tokenSpan(), isSurplus: false };
    if (isByLine && reader.indentStart < reader.tokenStart)
      mix(hash, reader.window, reader.indentStart, reader.tokenStart, false);
    mix(hash, reader.window, reader.significantStart(), reader.tokenEnd, rules.ignoresCase);
    reader.moveTo(reader.tokenEnd);
  }
}

/** Each byte permutes the 128 bits, so nothing that came before it is lost. */
function mix(hash: Int32Array, bytes: Uint8Array, start: number, end: number, ignoresCase: boolean): void {
  let first = hash[0] as number;
  let second = hash[1] as number;
  let third = hash[2] as number;
  let fourth = hash[3] as number;
  for (let index = start; index < end; index += 1) {
    const byte = bytes[index] as number;
    const product = Math.imul(first ^ (ignoresCase ? lowerCase(byte) : byte), 0x9e3779b1);
    const mixed = Math.imul(product ^ (product >>> 15), 0x85ebca6b);
    const spread = mixed ^ (mixed >>> 13);
    first = (second + spread) | 0;
    second = third ^ product;
    third = (fourth + mixed) | 0;
    fourth = spread;
  }
  hash[0] = first;
  hash[1] = second;
  hash[2] = third;
  hash[3] = fourth;
}
