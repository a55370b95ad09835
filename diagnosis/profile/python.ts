import { readGlue } from '../../languages/glue.ts';
import { UserError } from '../../model/error.ts';
import { MEBIBYTE } from '../../model/limits.ts';
import type { Frame } from '../source-place.ts';
import type { ProfileRequest } from './request.ts';
import { parseFrame, parseSamples, SAMPLES_NAME, type Sampler } from './sampler.ts';

/** faulthandler writes a character outside ASCII as \xe9, \u4e2d or \U0001f600. */
function unescapePath(path: string): string {
  return path.replace(/\\(x[\da-f]{2}|u[\da-f]{4}|U[\da-f]{8})/g, (_, code: string): string =>
    String.fromCodePoint(Number.parseInt(code.slice(1), 16)),
  );
}

function parseDumps(text: string): Frame[][] {
  return text
    .split('Stack (most recent call first):')
    .slice(1)
    .map((dump): Frame[] =>
      [...dump.matchAll(/^ {2}File "(.*)", line (\d+) in /gm)].map(([, path = '', line]) => ({
        path: unescapePath(path),
        line: Number(line),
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
