import { copyFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { hashParts } from '../../cache/hash.ts';
import { keepUserError, UserError } from '../../model/error.ts';
import type { Resident } from '../../model/program.ts';
import {
  BINARY_NAME,
  type BuildDirectory,
  type CompilerResult,
  compile,
  type MakeResult,
} from '../compile.ts';
import { readGlue } from '../glue.ts';
import type { BuildJob } from '../job.ts';
import { OBJECT_NAME } from './separate-link.ts';
import type { NativeToolchain } from './toolchain.ts';

const GLUE_KIND = 'builds';
const GLUE_NAME = 'fork-server';
/** The glue may call no library, not even where the compiler would put `strlen` in place of a loop. */
const GLUE_FLAGS = [
  ...['-O2', '-fPIE', '-ffreestanding', '-fno-builtin'],
  ...['-fno-stack-protector', '-fno-stack-clash-protection'],
];
/** A fork saves under a millisecond. */
const LONGEST_RUN_MS = 100;

/** A build that has left its object file beside its binary. */
export interface LinkedProgram {
  readonly folder: string;
  readonly toolchain: NativeToolchain;
  readonly linkFlags: readonly string[];
}

/** Links the program's object file again, with the fork server. Null where that fails, as with another C library. */
export async function linkForkServer(job: BuildJob, linked: LinkedProgram): Promise<Resident | null> {
  const { cache, language } = job;
  const { executable, environment, identity, readablePaths } = linked.toolchain;
  const glue = readGlue(`${GLUE_NAME}.c`);
  const glueKey = hashParts(identity, glue, ...GLUE_FLAGS);

  async function make(directory: BuildDirectory): Promise<MakeResult> {
    const run = (args: string[], ...folders: string[]): Promise<CompilerResult> =>
      directory.run({
        words: [executable, ...args],
        readablePaths: [...readablePaths, ...language.readablePaths, ...folders],
        environment,
      });

    let glueFolder = cache.find(GLUE_KIND, glueKey);
    if (glueFolder === null) {
      const path = join(directory.folder, GLUE_NAME);
      writeFileSync(`${path}.c`, glue);
      const { diagnostics } = await run([
        ...GLUE_FLAGS,
        '-pipe',
        '-c',
        '-x',
        'c',
        `${path}.c`,
        '-o',
        `${path}.o`,
      ]);
      if (diagnostics !== null) return { diagnostics };
      glueFolder = await cache.store(GLUE_KIND, glueKey, async (entry) =>
        copyFileSync(`${path}.o`, join(entry, OBJECT_NAME)),
      );
    }

    const folders = [linked.folder, glueFolder];
    const objects = folders.map((folder): string => join(folder, OBJECT_NAME));
    const output = join(directory.outputFolder, BINARY_NAME);
    const { diagnostics } = await run(
      [...objects, ...linked.linkFlags, '-Wl,--wrap=main', '-o', output],
      ...folders,
    );
    return { diagnostics };
  }

  const compiled = await compile(job, {
    keyParts: [glueKey],
    place: [linked.folder],
    isQuiet: true,
    make,
  }).catch(keepUserError);
  if (compiled instanceof UserError || compiled.kind === 'compile-error') return null;
  return {
    words: [compiled.folder, linked.folder].map((folder): string => join(folder, BINARY_NAME)),
    readablePaths: [compiled.folder],
    longestRunMs: LONGEST_RUN_MS,
  };
}
