import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { UserError } from '../../model/error.ts';
import { displayPath } from '../../model/locations.ts';
import type { StressOptions } from '../../model/options.ts';
import type { Problem } from '../../model/problem.ts';
import type { ProgramSource } from '../../model/program.ts';
import { readTextFile } from '../../model/text-file.ts';
import { listInputSources } from '../../search/hunt.ts';
import type { InputSource } from '../../testdata/draw.ts';
import { chooseGroups } from '../../testdata/select.ts';

const EXAMPLE = "judgekit stress sol.cpp --reference brute.py --input 'n:1..1000; a[n]:-1e9..1e9'";

export function existingPath(flag: string, path: string, problem?: Problem): string {
  if (existsSync(path)) return resolve(path);

  // After `stress b`, it is natural to name b's files as if from inside it.
  const inFolder = problem && resolve(problem.folder, path);
  const advice =
    inFolder && existsSync(inFolder) ? `Did you mean ${displayPath(inFolder)}?` : 'Check the path.';
  throw new UserError(`${flag} ${path}: no such file.`, advice);
}

function sourceAt(flag: string, path: string, problem: Problem): ProgramSource {
  return { kind: 'path', path: existingPath(flag, path, problem) };
}

/** Parsed at once, so that a mistake is told before anything is compiled. */
export async function readDescription(input: string): Promise<{ text: string; notices: string[] }> {
  const path = input.startsWith('@') ? input.slice(1) : null;
  if (path === null && existsSync(input) && !input.includes(':')) {
    throw new UserError(
      `--input ${input} names a file.`,
      `Write --input @${input} for a description in it, or --from ${input} for an input.`,
    );
  }
  const text = path === null ? input : readTextFile(existingPath('--input', path));
  const { parseDescription } = await import('../../generator/description/parse.ts');
  const { findStrayWords } = await import('../../generator/description/stray-words.ts');
  const strayWords = findStrayWords(parseDescription(text, path ?? '--input'));

  // A description in a file keeps its meaning, since stored cases may have been made from it.
  const mistake = path === null ? strayWords.find(({ endsLine }) => endsLine) : undefined;
  if (mistake !== undefined) throw mistake.error;
  return { text, notices: strayWords.map(({ error }) => error.message) };
}

/** The problem with the reference, the description and the validator that the options name in place of its own. */
export async function adaptProblem(problem: Problem, options: StressOptions): Promise<Problem> {
  const { input, reference, validator } = options;
  const described = input === undefined ? null : await readDescription(input);
  return {
    ...problem,
    ...(described !== null && {
      description: described.text,
      notices: [...problem.notices, ...described.notices],
    }),
    ...(reference !== undefined && {
      reference: sourceAt('--reference', reference, problem),
      secretPaths: [...problem.secretPaths, resolve(reference)],
    }),
    ...(validator !== undefined && {
      validators: [
        { source: sourceAt('--validator', validator, problem), args: [], validExitCodes: [0, 42] },
      ],
    }),
  };
}

/** Where inputs come from: the options' generator or description, else the problem's groups. */
export function chooseInputSources(problem: Problem, options: StressOptions): InputSource[] {
  const { generator, generatorArgs, input, from } = options;
  const group = options.groups?.[0] ?? '';
  if (generator !== undefined) {
    return [
      {
        group,
        recipe: {
          kind: 'generator',
          source: sourceAt('--generator', generator, problem),
          args: generatorArgs ?? '{seed}',
        },
      },
    ];
  }

  const described: InputSource[] = [{ group, recipe: { kind: 'description', narrowing: {} } }];
  const own = input === undefined ? listInputSources(chooseGroups(problem, options)) : described;
  if (generatorArgs !== undefined) {
    const recipe = own.map((inputSource) => inputSource.recipe).find((one) => one.kind === 'generator');
    if (recipe !== undefined) return [{ group, recipe: { ...recipe, args: generatorArgs } }];
    throw new UserError(
      '--generator-args was given, but there is no generator.',
      'Name one with --generator FILE.',
    );
  }

  if (own.length > 0 || from !== undefined) return own;
  if (problem.description !== null) return described;
  throw new UserError(
    'There is nothing to make inputs with.',
    `Add a sample such as 1.in to guess them from, or --generator FILE, or describe them, as in: ${EXAMPLE}`,
  );
}
