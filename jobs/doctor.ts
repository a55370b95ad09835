import { once } from 'node:events';
import { accessSync, constants, mkdirSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { cacheLimitBytes, listCacheEntries } from '../cache/eviction.ts';
import { openCache } from '../cache/store.ts';
import { openLauncher } from '../execution/open-launcher.ts';
import { withWorkFolder } from '../execution/work-folder.ts';
import { languageFilePath } from '../languages/language-table.ts';
import { surveyToolchains } from '../languages/survey.ts';
import { findInstallation } from '../languages/toolchain.ts';
import { UserError } from '../model/error.ts';
import { describeEnding, exitedCleanly } from '../model/execution.ts';
import type { HostReport } from '../model/host.ts';
import { DEFAULT_LIMITS } from '../model/limits.ts';
import { cacheFolder } from '../model/locations.ts';
import type { Program } from '../model/program.ts';
import { REPORT_SCHEMA } from '../model/report.ts';
import { version } from '../package.json';

async function tryLauncher(workFolder: string): Promise<HostReport['launcher']> {
  const program: Program = {
    name: 'node',
    words: [process.execPath, '--version'],
    environment: {},
    workingFolder: null,
    access: { readablePaths: findInstallation(process.execPath), writablePaths: [], hiddenPaths: [] },
    fastStart: null,
    sourcePaths: [],
  };

  const launcher = await openLauncher({ confine: true, workFolder });
  try {
    const { ending, stderr, cpuMs, peakBytes } = await launcher
      .createSlot()
      .run({ program, limits: DEFAULT_LIMITS });
    if (!exitedCleanly(ending)) {
      throw new UserError(
        `A trial run of Node ${describeEnding(ending)}. ${stderr}`.trim(),
        'Try judging with --no-confine.',
      );
    }
    const { name, confines, unenforcedLimits } = launcher;
    return {
      name,
      measuresCpuTime: cpuMs !== null,
      // A launcher measures both or neither, but so short a run may end before its memory is read.
      measuresMemory: (peakBytes ?? cpuMs) !== null,
      confines,
      shortfalls: unenforcedLimits,
    };
  } finally {
    await launcher.close();
  }
}

function isWritable(folder: string): boolean {
  try {
    mkdirSync(folder, { recursive: true });
    accessSync(folder, constants.W_OK);
    return true;
  } catch {
    return false;
  }
}

export function examineHost(signal: AbortSignal): Promise<HostReport> {
  return withWorkFolder(async (workFolder): Promise<HostReport> => {
    signal.throwIfAborted();
    const folder = cacheFolder();
    const toolchains = await Promise.race([
      surveyToolchains(openCache({ enabled: true, workFolder }), workFolder),
      once(signal, 'abort').then((): never => {
        throw signal.reason;
      }),
    ]);
    const sizeBytes = listCacheEntries(folder).reduce((sum, entry): number => sum + entry.sizeBytes, 0);
    return {
      schema: REPORT_SCHEMA,
      ok: true,
      version,
      node: process.versions.node,
      platform: `${process.platform} ${process.arch}`,
      cores: availableParallelism(),
      launcher: await tryLauncher(workFolder),
      cache: { folder, isWritable: isWritable(folder), sizeBytes, limitBytes: cacheLimitBytes() },
      languageFile: languageFilePath(),
      toolchains,
    };
  });
}
