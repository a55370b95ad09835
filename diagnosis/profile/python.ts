import { readGlue } from '../../languages/glue.ts';
import { UserError } from '../../model/error.ts';
import { MEBIBYTE } from '../../model/limits.ts';
import type { Frame } from '../source-place.ts';
import type { ProfileRequest } from './request.ts';
import { parseFrame, parseSamples, removeSamples, SAMPLES_NAME, type Sampler } from './sampler.ts';

/**
 * faulthandler writes a character outside printable ASCII as \xe9, \u4e2d or \U0001f600. It leaves a backslash as it
 * is, so anything that it would not have written so, such as \x41, is part of the name.
 */
const ESCAPE = /\\(x(?:[0189a-f][\da-f]|7f)|u(?!00)[\da-f]{4}|U00(?:0[1-9a-f]|10)[\da-f]{4})/g;
/** Sticky, so that a broken line ends its stack. If it were skipped, a caller would be charged with its time. */
const FRAME = / {2}File "((?:(?!", line \S+ in ).)*)", line (\d+|\?{3}) in [^"\n]*\n/gy;

function unescapePath(path: string): string {
  return path.replace(ESCAPE, (_, code: string): string =>
    String.fromCodePoint(Number.parseInt(code.slice(1), 16)),
  );
}

/** faulthandler writes a few bytes at a time, so the sampler's thread may put a sample anywhere in a dump. */
export function parseDumps(text: string): Frame[][] {
  return removeSamples(text)
    .split('Stack (most recent call first):\n')
    .slice(1)
    .map((dump): Frame[] =>
      [...dump.matchAll(FRAME)].map(([, path = '', line]) => ({
        path: unescapePath(path),
        line: Number(line) || 0,
      })),
    );
}

export async function addPythonSampler({ program, language, limits }: ProfileRequest): Promise<Sampler> {
  if (process.platform === 'win32') throw new UserError('Python programs cannot be sampled on Windows.');

  const glue = readGlue('sampler.py');
  return {
    program: {
      ...program,
      words: program.words.toSpliced(1 + language.runFlags.length, 0, '-c', glue, SAMPLES_NAME),
    },
    // Counting a stack makes an object of each frame, which must not turn a recursion that fits into one that does not.
    extraMemoryBytes: Math.min(limits.memoryBytes, 512 * MEBIBYTE),
    readProfile: async (text) => {
      const dumps = parseDumps(text);
      const samples = parseSamples(text, parseFrame);
      return dumps.length > 0 ? { samples, exactStacks: dumps } : { samples, isCoarse: true };
    },
  };
}
