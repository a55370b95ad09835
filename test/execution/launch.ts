import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { execaSync } from 'execa';
import { onTestFinished, vi } from 'vitest';
import type { RunRequest } from '../../execution/launcher.ts';
import { openLauncher } from '../../execution/open-launcher.ts';
import { readContentText } from '../../model/content.ts';
import { DEFAULT_LIMITS, type Limits } from '../../model/limits.ts';
import type { Program } from '../../model/program.ts';
import { makeFolder } from '../support/folder.ts';

export function programOf(words: string[], readablePaths: string[] = []): Program {
  const access = { readablePaths, writablePaths: [], hiddenPaths: [] };
  return {
    name: words[0],
    words,
    environment: {},
    workingFolder: null,
    access,
    fastStart: null,
    sourcePaths: [],
  };
}

export const shell = (script: string) => programOf(['/bin/sh', '-c', script, 'script']);

const HEADERS = 'fcntl pthread signal stdio stdlib string time unistd sys/times sys/wait'.split(' ');

export function compileC(source: string) {
  const folder = makeFolder({
    'a.c': `${HEADERS.map((name) => `#include <${name}.h>\n`).join('')}${source}`,
  });
  execaSync('gcc', ['-O0', '-w', '-pthread', '-o', 'a', 'a.c'], { cwd: folder });
  return programOf([join(folder, 'a')], [folder]);
}

// Each launcher proves itself once for a file of tests.
const proofs = new Map();

/** A launcher that is closed when the test ends. */
export async function launch(name: string) {
  vi.stubEnv('JUDGEKIT_LAUNCHER', name);
  const launcher = await openLauncher({ confine: true, workFolder: makeFolder(), proofs });
  vi.unstubAllEnvs();
  onTestFinished(() => launcher.close());
  const slot = launcher.createSlot();
  const run = async (program: Program, limits: Partial<Limits> = {}, rest: Partial<RunRequest> = {}) => {
    const execution = await slot.run({ program, limits: { ...DEFAULT_LIMITS, ...limits }, ...rest });
    return { ...execution, text: execution.outputBytes < 20e6 ? readContentText(execution.output) : '' };
  };
  return { launcher, slot, run };
}

/** A number of seconds by which a test finds its own sleepers. They end by themselves within a minute. */
export const uniqueSeconds = () => `50.${process.pid}${String(process.hrtime.bigint()).slice(-6)}`;

/** The live processes that have this word among their arguments. */
export function processesWith(word: string) {
  return readdirSync('/proc').filter((pid) => {
    try {
      return /^\d+$/.test(pid) && readFileSync(`/proc/${pid}/cmdline`, 'utf8').split('\0').includes(word);
    } catch {
      return false;
    }
  });
}
