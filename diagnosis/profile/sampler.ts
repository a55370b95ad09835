import type { Program } from '../../model/program.ts';
import type { Frame } from '../source-place.ts';

/** A sampler appends to this file in the scratch folder as it goes, so the program can be killed at any time. */
export const SAMPLES_NAME = 'judgekit-samples.txt';

/** One look at the running program. */
export interface Sample<F = Frame> {
  /** It had used no CPU time since the look before. */
  readonly isWaiting: boolean;
  /** Changes as the program reads its input. */
  readonly inputMark: number;
  readonly memoryBytes: number;
  /** 0 where the runtime does not tell. */
  readonly stackBytes: number;
  /** Grows and shrinks with the stack, in a unit of the sampler's choice. */
  readonly depth: number;
  /** The top of the stack, innermost first. */
  readonly frames: readonly F[];
}

export interface Profile {
  readonly samples: readonly Sample[];
  /** Stacks that show better than the samples' where the CPU time goes. */
  readonly exactStacks?: readonly (readonly Frame[])[];
  /** The runtime shows compiled code only at certain points, such as the end of a loop. */
  readonly isCoarse?: boolean;
}

/** A program with a sampler in it. */
export interface Sampler {
  readonly program: Program;
  /** What it may need beyond the memory limit. */
  readonly extraMemoryBytes?: number;
  /** Another sampler, where this one's slow line may be misplaced. */
  readonly reconsider?: (sourceLine: string) => Promise<Sampler> | null;
  readonly readProfile: (text: string) => Promise<Profile>;
}

const SAMPLE_ANYWHERE = /(running|waiting) (-?\d+) (\d+) (\d+) (\d+)(\t.*)?\n/g;
const SAMPLE_LINE = new RegExp(`^${SAMPLE_ANYWHERE.source}`, 'gm');

/** Each sample is a line: the fields in the order of `Sample`, then a tab before each frame. */
export function parseSamples<F>(text: string, readFrame: (word: string) => F | readonly F[]): Sample<F>[] {
  return [...text.matchAll(SAMPLE_LINE)].map(([, state, input, memory, stack, depth, frames = '']) => ({
    isWaiting: state === 'waiting',
    inputMark: Number(input),
    memoryBytes: Number(memory),
    stackBytes: Number(stack),
    depth: Number(depth),
    frames: frames.split('\t').slice(1).flatMap(readFrame),
  }));
}

/** What else was written to the samples' file, joined up where a sample landed in the middle of a line. */
export function removeSamples(text: string): string {
  return text.replace(SAMPLE_ANYWHERE, '');
}

/** Reads `PATH:LINE`. */
export function parseFrame(word: string): Frame {
  const colon = word.lastIndexOf(':');
  return { path: word.slice(0, colon), line: Number(word.slice(colon + 1)) };
}
