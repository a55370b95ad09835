import { MEBIBYTE } from '../../model/limits.ts';
import type { FastStart, Resident } from '../../model/program.ts';
import type { BuildJob } from '../job.ts';
import type { Toolchain } from '../toolchain.ts';
import { compileGlue } from './glue.ts';

/** The glue relies on the library's behaviour, which has been checked for these versions. */
const OLDEST_VERSION = 11;
const NEWEST_VERSION = 25;
/** Below this, a new virtual machine is near the limit whatever it runs. */
const LEAST_MEMORY_MEBIBYTES = 128;
/** Properties and assertions. Any other flag may undo the resident's bounds, or load an agent. */
const HARMLESS_FLAG = /^-(D(?!java\.(system|security)\.)|(ea|da|enableassertions)$)/;

const RESIDENT_FLAGS: readonly string[] = [
  // The optimising compiler costs more than short cases gain, and would remove allocations that a new machine makes.
  '-XX:TieredStopAtLevel=1',
  // Each case has a new thread, whose first buffer counts as allocated.
  ...['-XX:TLABSize=32k', '-XX:-ResizeTLAB'],
  // Identity hash codes come from a counter, which shows whether a case has drawn any.
  ...['-XX:+UnlockExperimentalVMOptions', '-XX:hashCode=3'],
  // A full heap or stack ends it at once and quietly, even if the solution would catch the error.
  '-XX:+ExitOnOutOfMemoryError',
  ...['-XX:+UnlockDiagnosticVMOptions', '-XX:AbortVMOnException=java.lang.StackOverflowError'],
  ...['-XX:+SuppressFatalErrorMessage', '-XX:-CreateCoredumpOnCrash'],
];

interface JvmProgram {
  readonly classFolder: string;
  readonly mainClass: string;
  /** The command of a plain start, up to the class's name. */
  readonly listWords: (memoryFlags: readonly string[], classFolder: string) => string[];
}

/**
 * A virtual machine that stays and runs each case with fresh classes. It is far smaller than a plain one: a case gets
 * at most a quarter of the memory limit for all that it allocates, and a thirty-second for each stack.
 */
export function offerResidentJvm(
  { cache, language, settings: { memoryBytes } }: BuildJob,
  jvm: Toolchain,
  { classFolder, mainClass, listWords }: JvmProgram,
): FastStart | null {
  const version = Number(/\d+/.exec(jvm.version)?.[0]);
  const limit = Math.floor(memoryBytes / MEBIBYTE);
  if (!(version >= OLDEST_VERSION && version <= NEWEST_VERSION) || limit < LEAST_MEMORY_MEBIBYTES)
    return null;
  if (!language.runFlags.every((flag): boolean => HARMLESS_FLAG.test(flag))) return null;

  async function prepare(): Promise<Resident | null> {
    const glueFolder = await compileGlue(cache, jvm.executable, ['Resident.java', 'SolutionClasses.java']);
    if (glueFolder === null) return null;

    const allocated = Math.min(Math.floor((limit - 64) / 4), 128);
    const stack = Math.min(Math.floor(limit / 32), 32);
    // The young generation holds a case's objects and the garbage of those before it.
    const [young, heap] = [2 * allocated, 4 * allocated];
    const memoryFlags = [`-Xms${heap}m`, `-Xmx${heap}m`, `-Xmn${young}m`, `-Xss${stack}m`];
    return {
      words: [
        ...listWords([...memoryFlags, ...RESIDENT_FLAGS], glueFolder),
        ...['judgekit.Resident', classFolder, mainClass, `${stack * MEBIBYTE}`, `${allocated * MEBIBYTE}`],
      ],
      longestRunMs: 250,
      readablePaths: [glueFolder],
      reuse: { leastMemoryBytes: memoryBytes, timeShare: 0.2 },
    };
  }

  return { leastCases: 20, limitShare: 0.5, forks: false, prepare };
}
