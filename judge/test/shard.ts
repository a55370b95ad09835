import { createHash } from 'node:crypto';
import { statSync } from 'node:fs';
import { type Content, contentChunks } from '../../model/content.ts';
import type { Shard, TestOptions } from '../../model/options.ts';
import type { TestCase } from '../../model/problem.ts';
import type { ProgramSource } from '../../model/program.ts';
import type { ShardStamp } from '../../model/report.ts';
import type { JudgeContext } from '../context.ts';
import type { NamedSource } from './solution-sources.ts';

function mainFileOf(source: ProgramSource | null | undefined): Content | null {
  return source?.kind === 'path' && statSync(source.path).isFile()
    ? { kind: 'file', path: source.path }
    : null;
}

/** The hash is equal on every machine for the same run, so it holds no absolute path and no toolchain. */
export function shardStampOf(
  { problem, seed, limits }: JudgeContext,
  { compileFlags, language, failFast = false, baseline, maxSlowdown }: TestOptions,
  shard: Shard,
  cases: readonly TestCase[],
  sources: readonly NamedSource[],
): ShardStamp {
  const { judging, reference, description, scoring } = problem;
  const settings = [
    seed,
    limits,
    judging.comparison,
    judging.args,
    description,
    scoring,
    compileFlags,
    language,
    failFast,
    maxSlowdown,
  ];
  const hash = createHash('sha256').update(JSON.stringify(settings));
  const add = (label: string, content: Content | null): void => {
    hash.update(`\0${label}\0`);
    for (const chunk of content === null ? [] : contentChunks(content)) hash.update(chunk);
  };
  add('baseline', baseline === undefined ? null : { kind: 'file', path: baseline });
  for (const { name, source } of sources) add(name, mainFileOf(source));
  const tools = new Set([
    reference,
    judging.interactor?.source,
    ...judging.checkers.map(({ source }) => source),
  ]);
  for (const { name, origin } of cases) {
    if (origin.kind === 'stored') {
      add(name, origin.input);
      add('answer', origin.answer);
    } else {
      const { recipe } = origin;
      add(
        JSON.stringify([name, origin.seed, recipe.kind === 'generator' ? recipe.args : recipe.narrowing]),
        null,
      );
      if (recipe.kind === 'generator') tools.add(recipe.source);
    }
  }
  for (const tool of tools) add('tool', mainFileOf(tool));
  return { ...shard, runHash: hash.digest('hex').slice(0, 16), ...(failFast && { failFast }) };
}

/** Cases are dealt out in turn, so that each shard gets its share of the large ones. */
export function isInShard(index: number, shard: Shard | undefined): boolean {
  return shard === undefined || index % shard.count === shard.index - 1;
}
