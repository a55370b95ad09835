import { type Content, contentChunks } from '../model/content.ts';

// testlib's line reader drops a CR that no LF follows, and takes the next byte as text whatever it is.

const LONE_CR = /\r(?!\n)/;

/** Yields the text in pieces that do not end inside a pair that starts with a CR. */
function* readPieces(content: Content): Generator<string> {
  let held = '';
  for (const chunk of contentChunks(content)) {
    const text = held + Buffer.from(chunk).toString('latin1');
    let start = text.length;
    while (text[start - 1] === '\r') start -= 1;
    held = (text.length - start) % 2 === 1 ? '\r' : '';
    yield text.slice(0, text.length - held.length);
  }
  yield held;
}

export function hasLf(content: Content): boolean {
  for (const chunk of contentChunks(content)) if (chunk.includes(0x0a)) return true;
  return false;
}

export function hasLoneCr(content: Content): boolean {
  for (const piece of readPieces(content)) if (LONE_CR.test(piece)) return true;
  return false;
}

/** The text as that reader sees it. A CR that stays in a line becomes a tab, since the engine passes over a CR. */
export async function* dropLoneCrs(content: Content): AsyncGenerator<Uint8Array> {
  for (const piece of readPieces(content)) {
    const text = piece.replace(/\r([^\n]|$)/g, (_, next: string) =>
      next === '\r' || next === '' ? '\t' : next,
    );
    yield Buffer.from(text, 'latin1');
  }
}
