import { hashParts } from '../cache/hash.ts';
import type { BuildResult, FastStart, SourceCopy } from '../model/program.ts';
import type { Compiled } from './compile.ts';
import { type BuildJob, programOf, type Runtime } from './job.ts';
import { hashOfSources, originsOf } from './sources.ts';

interface Start extends Runtime {
  readonly words: readonly string[];
  readonly fastStart?: FastStart | null;
  readonly usesSemaphores?: boolean;
  readonly sourcePaths?: readonly string[];
  readonly copies?: readonly SourceCopy[];
}

/** The program that starts from a cached folder. */
export function builtFrom(
  job: BuildJob,
  { folder, contentHash, wasCached }: Compiled,
  start: Start,
): BuildResult {
  const { language, source, sources } = job;
  const program = programOf(job, {
    sourcePaths: originsOf(sources),
    ...start,
    readablePaths: [
      folder,
      ...start.readablePaths,
      ...language.readablePaths,
      ...(source.includePaths ?? []),
    ],
  });
  return {
    kind: 'built',
    program,
    fingerprint: async () => ({
      portable: hashOfSources(sources),
      local: hashParts(contentHash, source.entryPoint ?? '', ...language.runFlags),
    }),
    wasCached,
  };
}
