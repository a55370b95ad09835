import { delimiter } from 'node:path';
import { memoize } from '../../cache/memoize.ts';
import { compileGlue } from '../../languages/jvm/glue.ts';
import { UserError } from '../../model/error.ts';
import type { Program } from '../../model/program.ts';
import { extendProgram } from '../../model/program.ts';
import type { Frame } from '../source-place.ts';
import { undoInlining } from '../traces/kotlin-inlining.ts';
import type { ProfileRequest } from './request.ts';
import { parseFrame, parseSamples, SAMPLES_NAME, type Sampler } from './sampler.ts';

/** A stack is read only at a safepoint, and by default a compiled `for` loop has none. */
const SAFEPOINT_FLAGS: readonly string[] = [
  '-XX:+IgnoreUnrecognizedVMOptions',
  '-XX:+UseCountedLoopSafepoints',
  '-XX:LoopStripMiningIter=1000',
];

/** A compiled recursion passes no safepoint on its way down, so only the libraries are compiled. */
const RECURSION_FLAGS: readonly string[] = [
  '-XX:CompileCommand=quiet',
  '-XX:CompileCommand=compileonly,java*::*',
];

/** Reads `CLASS/FILE:LINE`. */
function parseClassFrame(word: string, program: Program): Frame[] {
  const [className = '', place = ''] = word.split('/');
  return undoInlining(parseFrame(place), className, program);
}

export async function addJvmSampler({ program, cache, verdict }: ProfileRequest): Promise<Sampler> {
  // The command ends with the class path and the main class.
  const [java = '', ...flags] = program.words.slice(0, -2);
  const [classPath, mainClass = ''] = program.words.slice(-2);

  const folder = await compileGlue(cache, java, ['Sampler.java']);
  if (folder === null)
    throw new UserError(`Naming the line needs a working javac beside ${java}: install a JDK.`);

  const known = new Map<string, Frame[]>();
  const readFrame = (word: string): Frame[] => memoize(known, word, () => parseClassFrame(word, program));

  return {
    program: {
      ...extendProgram(program, { readablePaths: [folder] }),
      words: [
        ...[
          java,
          ...SAFEPOINT_FLAGS,
          ...(verdict === 'TLE' ? [] : RECURSION_FLAGS),
          ...flags,
          `${classPath}${delimiter}${folder}`,
        ],
        ...['judgekit.Sampler', SAMPLES_NAME, mainClass],
      ],
    },
    readProfile: async (text) => ({ samples: parseSamples(text, readFrame), isCoarse: true }),
  };
}
