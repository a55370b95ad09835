import { join } from 'node:path';
import { afterAll, expect } from 'vitest';
import { openCache } from '../../cache/store.ts';
import type { Launcher, Slot } from '../../execution/launcher.ts';
import { openLauncher } from '../../execution/open-launcher.ts';
import { createBuilder } from '../../languages/builder.ts';
import type { BuildSettings, PathSource } from '../../languages/job.ts';
import { readContentText, textContent } from '../../model/content.ts';
import type { Execution } from '../../model/execution.ts';
import { DEFAULT_LIMITS, MEBIBYTE } from '../../model/limits.ts';
import type { BuildResult } from '../../model/program.ts';
import { makeFolder } from '../support/folder.ts';

type Options = Partial<BuildSettings> & {
  source?: Partial<PathSource>;
  afterCompiler?: (execution: Execution) => void;
};

const MEMORY_BYTES = 256 * MEBIBYTE;
const workFolder = makeFolder();
let opened: Promise<{ launcher: Launcher; slot: Slot }> | undefined;

function open() {
  opened ??= openLauncher({ confine: true, workFolder }).then((launcher) => ({
    launcher,
    slot: launcher.createSlot(),
  }));
  return opened;
}

afterAll(async () => (await opened)?.launcher.close());

/** The words of every program that a build has run. */
export const compilerCalls: (readonly string[])[] = [];

function recording(launcher: Launcher, afterCompiler: Options['afterCompiler']): Launcher {
  function createSlot(): Slot {
    const slot = launcher.createSlot();
    return {
      runInteractive: (request) => slot.runInteractive(request),
      async run(request) {
        compilerCalls.push(request.program.words);
        const execution = await slot.run(request);
        afterCompiler?.(execution);
        return execution;
      },
    };
  }
  return { ...launcher, createSlot };
}

/** Builds as a new run would: nothing is remembered but what the cache holds on disk. */
export async function build(
  target: string | { command: string },
  { source, afterCompiler, ...settings }: Options = {},
) {
  const launcher = recording((await open()).launcher, afterCompiler);
  const cache = openCache({ enabled: true, workFolder });
  return createBuilder({ launcher, cache, workFolder }).build(
    typeof target === 'string' ? { kind: 'path', path: target, ...source } : { kind: 'command', ...target },
    {
      role: 'solution',
      readablePaths: [],
      hiddenPaths: [],
      memoryBytes: MEMORY_BYTES,
      emit: () => {},
      ...settings,
    },
  );
}

export function builtOf(result: BuildResult) {
  if (result.kind !== 'built') throw new Error(result.message);
  return result;
}

export function errorOf(result: BuildResult) {
  if (result.kind !== 'compile-error') throw new Error('It compiled.');
  return result.message;
}

export async function execute(result: BuildResult, input = '') {
  const { slot } = await open();
  const limits = { ...DEFAULT_LIMITS, memoryBytes: MEMORY_BYTES };
  return slot.run({ program: builtOf(result).program, limits, input: textContent(input) });
}

/** What the program prints; it must end cleanly. */
export async function outputOf(result: BuildResult | Promise<BuildResult>, input = '') {
  const { ending, output, stderr } = await execute(await result, input);
  expect(ending, stderr).toEqual({ kind: 'exited', code: 0 });
  return readContentText(output).trim();
}

/** The path of the first of these files, in a new folder. */
export function fileWith(files: Record<string, string | Uint8Array>) {
  return join(makeFolder(files), Object.keys(files)[0] as string);
}
