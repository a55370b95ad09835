import { createHash } from 'node:crypto';
import { statSync } from 'node:fs';
import type { JudgeContext } from '../judge/context.ts';
import { type Content, contentChunks } from '../model/content.ts';
import type { Recipe, TestCase } from '../model/problem.ts';
import type { ProgramSource } from '../model/program.ts';
import type { NamedSource } from './solution-sources.ts';

/** What decides a run's result, beside what its context holds. */
export interface RunIdentity {
  readonly settings: readonly unknown[];
  readonly solutions: readonly NamedSource[];
  readonly cases?: readonly TestCase[];
  readonly recipes?: readonly Recipe[];
  readonly baseline?: string;
}

function mainFileOf(source: ProgramSource | null | undefined): Content | null {
  return source?.kind === 'path' && statSync(source.path).isFile()
    ? { kind: 'file', path: source.path }
    : null;
}

/** Equal on every machine for the shards of one run, so it holds no absolute path and no toolchain. */
export function runHashOf({ problem, seed, limits, options }: JudgeContext, identity: RunIdentity): string {
  const { judging, reference, description, scoring } = problem;
  const { settings, solutions, cases = [], baseline } = identity;
  const hash = createHash('sha256');
  const add = (label: unknown, content: Content | null = null): void => {
    hash.update(`\0${JSON.stringify(label)}\0`);
    for (const chunk of content === null ? [] : contentChunks(content)) hash.update(chunk);
  };
  add([seed, limits, judging.comparison, judging.args, description, scoring]);
  add([options.compileFlags, options.language, ...settings]);
  add('baseline', baseline === undefined ? null : { kind: 'file', path: baseline });
  for (const { name, source } of solutions) add(name, mainFileOf(source));
  for (const tool of [reference, ...[judging.interactor, ...judging.checkers].map((judge) => judge?.source)])
    add('tool', mainFileOf(tool));
  const recipes = new Set(identity.recipes);
  for (const { name, origin } of cases) {
    if (origin.kind === 'stored') {
      add(name, origin.input);
      add('answer', origin.answer);
    } else {
      add([name, origin.seed]);
      recipes.add(origin.recipe);
    }
  }
  for (const recipe of recipes) {
    if (recipe.kind === 'generator') add(recipe.args, mainFileOf(recipe.source));
    else add(recipe.narrowing);
  }
  return hash.digest('hex').slice(0, 16);
}
