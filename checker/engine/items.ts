import { randomFillSync } from 'node:crypto';
import { hasShape } from './answer-shape.ts';
import { lowerCase } from './bytes.ts';
import type { BadAnswer } from './findings.ts';
import type { Reader } from './reader.ts';
import type { AnswerRules, Rules } from './rules.ts';
import type { Steps } from './steps.ts';

export const HASH_WORDS = 4;
const PIECES_PER_STEP = 4096;

/** A random start for every hash, so that nobody can craft a wrong output whose hashes match the answer's. */
const KEY = randomFillSync(new Int32Array(HASH_WORDS));

/**
 * Mixed in after each item, so that its last byte affects every bit of the hash. Newlines are used because no
 * item contains one.
 */
const ENDING = Buffer.from('\n'.repeat(HASH_WORDS));

/** The `hash` array is reused after the call. `start` and `end` are the item's offsets in the source. */
export type ItemVisitor = (hash: Int32Array, start: number, end: number) => void;

/** Empty lines are counted and not hashed, because those at the end may be real lines or only padding. */
export interface EmptyLines {
  readonly kind: 'empty-lines';
  readonly innerCount: number;
  readonly trailingCount: number;
  /** Where the last empty line before the final item is. */
  readonly offset: number;
}

/** Calls `visit` with a 128-bit hash of each item: each non-empty line or each token, as the rules say. */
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

    // When a new item starts or the text ends, finish the hash of the item before.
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

/** Mixes bytes into the hash. Each step is a permutation of the 128 bits, so earlier bytes are never lost. */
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
