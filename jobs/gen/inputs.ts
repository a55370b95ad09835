import { setImmediate } from 'node:timers/promises';
import { openCache } from '../../cache/store.ts';
import { withWorkFolder } from '../../execution/work-folder.ts';
import { createDescriptionWriter } from '../../generator/description/generate.ts';
import { parseDescription } from '../../generator/description/parse.ts';
import { drawInput } from '../../generator/run.ts';
import { deriveSeed } from '../../generator/seed.ts';
import { DEFAULT_SEED } from '../../judge/problem-judge.ts';
import { UserError } from '../../model/error.ts';
import type { GenInputOptions, JudgeOptions } from '../../model/options.ts';
import { isWholeProblem } from '../../model/options.ts';
import { MOST_GENERATED_CASES } from '../../model/problem.ts';
import { formatCount } from '../../model/units.ts';
import { MOST_DRAWS } from '../../testdata/draw.ts';
import { readDescription } from '../stress/problem.ts';
import { OutputFolder } from './output-folder.ts';

const DEFAULT_COUNT = 10;

/** The inputs of a description, each drawn when it is asked for. */
export interface DescribedInputs {
  readonly seed: string;
  /** The numbers from 1 to the count. */
  readonly names: readonly string[];
  readonly notices: readonly string[];
  draw(name: string): Buffer;
}

export async function openInputs({
  input,
  seed = DEFAULT_SEED,
  count = DEFAULT_COUNT,
}: GenInputOptions): Promise<DescribedInputs> {
  if (input === undefined)
    throw new UserError(
      'There is no description of the input.',
      "Give one as input, like 'n:1..9; a[n]:1..9'.",
    );
  if (count > MOST_GENERATED_CASES)
    throw new UserError(
      `--count must be a whole number, for at most ${formatCount(MOST_GENERATED_CASES, 'case')}.`,
    );
  const { text, notices } = await readDescription(input);
  const write = createDescriptionWriter(parseDescription(text, '--input'));

  function draw(name: string): Buffer {
    for (let drawCount = 0; drawCount < MOST_DRAWS; drawCount++) {
      const drawn = drawInput(write, { kind: 'seed', seed: deriveSeed(seed, name, drawCount) });
      if (drawn !== null) return drawn.text;
    }
    throw new UserError(
      `The input description gave no usable input in ${formatCount(MOST_DRAWS, 'draw')}.`,
      'Narrow its counts and ranges to those that its rules allow.',
    );
  }
  return { seed, notices, draw, names: Array.from({ length: count }, (_, index) => String(index + 1)) };
}

/** Writes a description's inputs as `1.in`, `2.in` and so on. If any file is in the way, none is written. */
export async function writeInputs(
  options: GenInputOptions & JudgeOptions,
  outFolder: string,
  signal: AbortSignal,
): Promise<Omit<DescribedInputs, 'draw'>> {
  if (options.problem !== undefined || !isWholeProblem(options)) {
    throw new UserError(
      '--input writes inputs with no problem, so it takes no -p, --group or --case.',
      "Leave those out, or leave out --input to write the problem's own cases.",
    );
  }
  const { draw, ...result } = await openInputs(options);

  return withWorkFolder(async (workFolder): Promise<typeof result> => {
    const output = new OutputFolder(outFolder, openCache({ enabled: options.cache ?? true, workFolder }));
    const handleEach = async (names: readonly string[], action: 'vet' | 'write'): Promise<void> => {
      for (const name of names) {
        // An interrupt is heard only between turns of the event loop.
        await setImmediate();
        signal.throwIfAborted();
        output[action](`${name}.in`, { kind: 'bytes', bytes: draw(name) });
      }
    };

    const answered = result.names.find((name) => output.holds(`${name}.out`) || output.holds(`${name}.ans`));
    if (answered !== undefined) {
      throw new UserError(
        `${outFolder} holds an answer for ${answered}.in, which a new input would not match.`,
        'Choose another --out folder, or move the answers.',
      );
    }

    await handleEach(
      result.names.filter((name) => output.holds(`${name}.in`)),
      'vet',
    );
    try {
      await handleEach(result.names, 'write');
    } finally {
      output.saveRecord();
    }
    return result;
  });
}
