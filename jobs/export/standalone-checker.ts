import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { compare } from '../../checker/compare.ts';
import type { Comparison } from '../../model/comparison.ts';
import type { Content } from '../../model/content.ts';

const KATTIS_CODES = { accepted: 42, rejected: 43, 'checker-failed': 1 } as const;
const TESTLIB_REPLIES = {
  accepted: [0, 'ok'],
  rejected: [1, 'wrong answer'],
  'checker-failed': [3, 'FAIL'],
} as const;

function fileAt(path = ''): Content {
  return { kind: 'file', path };
}

async function checkForKattis(
  comparison: Comparison,
  [, answerPath, feedbackFolder = '']: readonly string[],
): Promise<void> {
  const { kind, message } = await compare(
    fileAt(answerPath),
    { kind: 'bytes', bytes: readFileSync(0) },
    comparison,
  );
  if (message) writeFileSync(join(feedbackFolder, 'judgemessage.txt'), `${message}\n`);
  process.exitCode = KATTIS_CODES[kind];
}

async function checkForTestlib(
  comparison: Comparison,
  [, outputPath, answerPath]: readonly string[],
): Promise<void> {
  const { kind, message = '' } = await compare(fileAt(answerPath), fileAt(outputPath), comparison);
  const [code, word] = TESTLIB_REPLIES[kind];
  // Hydro reads a line that starts with one of its keywords as a result, so the message is kept to one line.
  process.stderr.write(`${word} ${message.replaceAll('\n', ' ')}\n`);
  process.exitCode = code;
}

/** An export is this file's bundle followed by one call of this, so that another judge runs our own comparison. */
export function main(protocol: 'kattis' | 'testlib', comparison: Comparison): Promise<void> {
  return (protocol === 'kattis' ? checkForKattis : checkForTestlib)(comparison, process.argv.slice(2));
}
