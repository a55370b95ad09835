import { availableParallelism } from 'node:os';
import { openLauncherProofs } from '../cache/launcher-proofs.ts';
import { type Cache, openCache } from '../cache/store.ts';
import type { Launcher, LauncherOptions } from '../execution/launcher.ts';
import { openLauncher } from '../execution/open-launcher.ts';
import { Pool } from '../execution/pool.ts';
import { withWorkFolder } from '../execution/work-folder.ts';
import { type Builder, createBuilder } from '../languages/builder.ts';
import { UserError } from '../model/error.ts';
import type { JudgeOptions } from '../model/options.ts';

const MOST_JOBS = 1024;

export type MachineOptions = Pick<JudgeOptions, 'jobs' | 'confine' | 'cache'> &
  Pick<LauncherOptions, 'privatePaths'>;

/** What builds and runs programs on this host. It knows no problem, so any number of them can share it. */
export interface Machine {
  /** A temporary folder that is removed with the machine. */
  readonly workFolder: string;
  readonly launcher: Launcher;
  readonly pool: Pool;
  readonly cache: Cache;
  readonly builder: Builder;
}

function countJobs({ jobs = availableParallelism() }: MachineOptions): number {
  if (Number.isInteger(jobs) && jobs >= 1 && jobs <= MOST_JOBS) return jobs;
  throw new UserError(`--jobs must be a whole number from 1 to ${MOST_JOBS}.`);
}

/** Lends a machine, and closes it however the work ends. An abort ends every program, which rejects the runs under way. */
export function withMachine<Result>(
  options: MachineOptions,
  signal: AbortSignal,
  work: (machine: Machine) => Promise<Result>,
): Promise<Result> {
  return withWorkFolder(async (workFolder): Promise<Result> => {
    const jobCount = countJobs(options);
    const { confine = true, privatePaths } = options;
    const cache = openCache({ enabled: options.cache ?? true, workFolder });
    const proofs = openLauncherProofs(cache);
    const bareLauncher = await openLauncher({ confine, workFolder, privatePaths, proofs });
    const pool = new Pool(bareLauncher, jobCount, options.jobs === undefined);
    const { launcher } = pool;

    const closeLauncher = (): void => void launcher.close();
    signal.addEventListener('abort', closeLauncher);
    try {
      signal.throwIfAborted();
      const builder = createBuilder({ launcher, cache, workFolder });
      return await work({ workFolder, launcher, pool, cache, builder });
    } finally {
      signal.removeEventListener('abort', closeLauncher);
      await launcher.close();
    }
  });
}
