import { closeSync, ftruncateSync, openSync, writeSync } from 'node:fs';
import { type Content, contentChunks } from '../../model/content.ts';
import type { Execution } from '../../model/execution.ts';
import type { Program } from '../../model/program.ts';

/** These write LF on Windows too, so a CR from them is meant. */
const FAMILIES_WITHOUT_TEXT_MODE: readonly string[] = ['node', 'go', 'rust'];

function* dropAddedReturns(content: Content): Generator<Buffer> {
  let held = '';
  for (const chunk of contentChunks(content)) {
    const text = held + Buffer.from(chunk).toString('latin1');
    // A CR at the end of a chunk may be half of a CRLF.
    held = text.endsWith('\r') ? '\r' : '';
    yield Buffer.from(text.slice(0, text.length - held.length).replaceAll('\r\n', '\n'), 'latin1');
  }
  yield Buffer.from(held);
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

/** On Windows most runtimes write CRLF for LF. Comparisons, checkers and generated cases get what Linux would give. */
export function restoreLineEnds({ language }: Program, execution: Execution): Execution {
  if (process.platform !== 'win32' || FAMILIES_WITHOUT_TEXT_MODE.includes(language?.family ?? ''))
    return execution;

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
