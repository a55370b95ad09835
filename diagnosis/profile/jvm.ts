import { delimiter } from 'node:path';
import { compileGlue } from '../../languages/jvm/glue.ts';
import { UserError } from '../../model/error.ts';
import type { Frame } from '../source-place.ts';
import type { ProfileRequest } from './request.ts';
import { locateGlue, parseFrame, parseSamples, SAMPLES_NAME, type Sampler } from './sampler.ts';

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

export async function addJvmSampler({ program, cache, verdict }: ProfileRequest): Promise<Sampler> {
  // The command ends with the class path and the main class.
  const [java = '', ...flags] = program.words.slice(0, -2);
  const [classPath, mainClass = ''] = program.words.slice(-2);

  const folder = await compileGlue(cache, java, locateGlue('Sampler.java'));
  if (folder === null)
    throw new UserError(`Naming the line needs a working javac beside ${java}: install a JDK.`);

  // A source that is not named after its public class was compiled from a copy that is.
  const copyName = `${mainClass.split('.').at(-1)}.java`;
  const sourcePaths = program.sourcePaths.filter((path): boolean => path.endsWith('.java'));
  const [onlySource] = sourcePaths.length === 1 ? sourcePaths : [];
  const readFrame = (word: string): Frame => {
    const frame = parseFrame(word);
    return frame.path === copyName ? { ...frame, path: onlySource ?? copyName } : frame;
  };

  return {
    program: {
      ...program,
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
      access: { ...program.access, readablePaths: [...program.access.readablePaths, folder] },
    },
    readProfile: async (text) => ({ samples: parseSamples(text, readFrame), isCoarse: true }),
  };
}
