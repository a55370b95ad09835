import { printable } from '../../model/printable.ts';
import { readSpan, type Span, visitSpan } from '../engine/source.ts';
import type { Steps } from '../engine/steps.ts';

const MAX_DEPTH = 32;
const KEY_BYTES = 40;
const [QUOTE, BACKSLASH, COMMA, COLON, OPEN_ARRAY, CLOSE_ARRAY, OPEN_OBJECT, CLOSE_OBJECT, SPACE] =
  Buffer.from('"\\,:[]{} ');

/** One level of nesting: an array with its current index, or an object with its current key. */
type Level = { kind: 'array'; index: number } | { kind: 'object'; key: number[]; isAtValue: boolean };

export interface JsonPath {
  readonly path: string;
  /** Other JSON values came before this one, as in a file with one on each line. */
  readonly isInLaterValue: boolean;
}

/** Finds the path of the JSON value at this offset. Null if the text before it does not look like JSON. */
export function* findJsonPath(text: Span, offset: number): Steps<JsonPath | null> {
  const follower = new PathFollower();
  let isJson = true;
  yield* visitSpan({ ...text, end: offset }, (chunk) => {
    for (let index = 0; isJson && index < chunk.length; index += 1)
      isJson = follower.push(chunk[index] as number);
    return !isJson;
  });

  const found = follower.path();
  // Read one more byte, because `[1 2]` only turns out not to be JSON at its 2.
  const next = readSpan({ ...text, start: offset }, 1);
  return isJson && next.every((byte) => follower.push(byte)) ? found : null;
}

/** Follows the nesting of JSON a byte at a time, holding no values. A parser would need the whole text. */
class PathFollower {
  private readonly levels: Level[] = [];
  private state: 'between' | 'scalar' | 'string' | 'escape' | 'after-value' = 'between';
  private valueCount = 0;

  /** Takes the next byte. Returns false if the text cannot be JSON. */
  push(byte: number): boolean {
    const level = this.levels[this.levels.length - 1];
    if (this.state === 'string' || this.state === 'escape') {
      if (this.state === 'string' && byte === QUOTE) this.state = 'after-value';
      else {
        this.state = this.state === 'string' && byte === BACKSLASH ? 'escape' : 'string';
        if (level?.kind === 'object' && !level.isAtValue && level.key.length < KEY_BYTES)
          level.key.push(byte);
      }
      return true;
    }

    if (byte <= (SPACE as number)) {
      if (this.state === 'scalar') this.state = 'after-value';
      return true;
    }

    if (byte === OPEN_ARRAY || byte === OPEN_OBJECT) return this.open(byte);
    if (level === undefined) return false;

    if (byte === CLOSE_ARRAY || byte === CLOSE_OBJECT) {
      this.levels.pop();
      this.state = this.levels.length === 0 ? 'between' : 'after-value';
      return (level.kind === 'array') === (byte === CLOSE_ARRAY);
    }

    if (byte === COMMA || byte === COLON) {
      this.state = 'between';
      if (level.kind === 'array') level.index += 1;
      else {
        level.isAtValue = byte === COLON;
        if (byte === COMMA) level.key = [];
      }
      return level.kind === 'object' || byte === COMMA;
    }

    if (this.state === 'after-value') return false;
    this.state = byte === QUOTE ? 'string' : 'scalar';
    return byte === QUOTE || level.kind === 'array' || level.isAtValue;
  }

  path(): JsonPath | null {
    const { levels } = this;
    if (levels.length === 0 || levels.some((level) => level.kind === 'object' && !level.isAtValue))
      return null;
    const steps = levels.map((level) => (level.kind === 'array' ? `[${level.index}]` : formatKey(level.key)));
    return { path: steps.join('').replace(/^\./, ''), isInLaterValue: this.valueCount > 1 };
  }

  private open(byte: number): boolean {
    if (this.levels.length === 0) this.valueCount += 1;
    this.levels.push(
      byte === OPEN_ARRAY ? { kind: 'array', index: 0 } : { kind: 'object', key: [], isAtValue: false },
    );
    return this.state === 'between' && this.levels.length <= MAX_DEPTH;
  }
}

function formatKey(bytes: readonly number[]): string {
  const key = printable(Uint8Array.from(bytes)).replaceAll('\n', '\\n');
  return /^[A-Za-z_]\w*$/.test(key) ? `.${key}` : `["${key}"]`;
}
