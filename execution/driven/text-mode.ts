import { closeSync, ftruncateSync, openSync, writeSync } from 'node:fs';
import { Transform, type Writable } from 'node:stream';
import { type Content, contentChunks } from '../../model/content.ts';
import type { Execution } from '../../model/execution.ts';
import type { Program } from '../../model/program.ts';

/** These write LF on Windows too, so a CR from them is meant. */
const FAMILIES_WITHOUT_TEXT_MODE: readonly string[] = ['node', 'go', 'rust'];

/** On Windows most runtimes write CRLF for LF. Whatever reads their output is given what Linux would give. */
export function writesInTextMode({ language }: Program): boolean {
  return process.platform === 'win32' && !FAMILIES_WITHOUT_TEXT_MODE.includes(language?.family ?? '');
}

/** Turns CRLF into LF in one text that comes in chunks. Null ends the text. */
function createReturnDropper(): (chunk: Uint8Array | null) => Buffer {
  let held = '';
  return (chunk): Buffer => {
    const text = held + Buffer.from(chunk ?? []).toString('latin1');
    // A CR at the end of a chunk may be half of a CRLF.
    held = chunk !== null && text.endsWith('\r') ? '\r' : '';
    return Buffer.from(text.slice(0, text.length - held.length).replaceAll('\r\n', '\n'), 'latin1');
  };
}

function* dropAddedReturns(content: Content): Generator<Buffer> {
  const drop = createReturnDropper();
  for (const chunk of contentChunks(content)) yield drop(chunk);
  yield drop(null);
}

/** A stream that leads to a partner's input, with LF for each CRLF. */
export function relayWithoutReturns(input: Writable): Writable {
  const drop = createReturnDropper();
  const relay = new Transform({
    transform: (chunk: Buffer, _, done): void => done(null, drop(chunk)),
    flush: (done): void => done(null, drop(null)),
  });
  relay.pipe(input);
  return relay;
}

function isTextWithReturns(content: Content): boolean {
  let hasReturn = false;
  for (const chunk of contentChunks(content)) {
    if (chunk.includes(0)) return false;
    hasReturn ||= chunk.includes(0x0d);
  }
  return hasReturn;
}

/** LF for each CRLF, unless a zero byte shows that it is no text. A file is rewritten in place, as it only shrinks. */
export function undoTextMode(content: Content): Content {
  if (!isTextWithReturns(content)) return content;
  if (content.kind === 'bytes')
    return { kind: 'bytes', bytes: Buffer.concat([...dropAddedReturns(content)]) };

  const descriptor = openSync(content.path, 'r+');
  try {
    let sizeBytes = 0;
    for (const chunk of dropAddedReturns(content))
      sizeBytes += writeSync(descriptor, chunk, 0, chunk.length, sizeBytes);
    ftruncateSync(descriptor, sizeBytes);
  } finally {
    closeSync(descriptor);
  }
  return content;
}

export function restoreLineEnds(program: Program, execution: Execution): Execution {
  if (!writesInTextMode(program)) return execution;

  const { output, stderr, collected } = execution;
  return {
    ...execution,
    output: undoTextMode(output),
    stderr: stderr.replaceAll('\r\n', '\n'),
    collected: Object.fromEntries(
      Object.entries(collected).map(([name, content]) => [name, undoTextMode(content)]),
    ),
  };
}
