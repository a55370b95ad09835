import { once } from 'node:events';
import { closeSync, openSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import type { Readable } from 'node:stream';
import { describeEnding, type Ending } from '../../model/execution.ts';
import { DEFAULT_LIMITS, MEBIBYTE } from '../../model/limits.ts';
import type { DrivenProcess, Driver, ProcessRequest, Reading } from '../driver.ts';

const PROBE_CPU_MS = 250;
const PROBE_BYTES = 96 * MEBIBYTE;
const PROBE_EXIT_CODE = 7;
// Node itself needs some memory, and some time to end.
const SPARE_BYTES = 256 * MEBIBYTE;
const SPARE_MS = 250;

// It counts CPU time and not the clock, so a busy machine only makes it take longer. Random bytes cannot be compressed.
const WORKING_SCRIPT = `
const block = Buffer.alloc(${PROBE_BYTES}, require('crypto').randomBytes(65536));
const readMs = () => { const { user, system } = process.cpuUsage(); return (user + system) / 1000; };
while (readMs() < ${PROBE_CPU_MS}) block.indexOf('absent');
console.log(String(readMs()));
process.stdin.on('data', () => process.exit(block.length && ${PROBE_EXIT_CODE}));`;

const COPYING_SCRIPT = `
const fs = require('fs');
fs.writeSync(1, fs.readFileSync(0));
console.error('copied');
setTimeout(() => fs.writeSync(1, 'survived'), 60000);`;

function startScript(
  driver: Driver,
  script: string,
  rest: Pick<ProcessRequest, 'workingFolder' | 'stdin' | 'stdout'>,
): DrivenProcess {
  return driver.start({
    words: [process.execPath, '-e', script.replaceAll('\n', ' ')],
    environment: process.env as Record<string, string>,
    limits: DEFAULT_LIMITS,
    ...rest,
  });
}

async function awaitEnd(probe: DrivenProcess): Promise<{ ending: Ending; reading: Reading | null }> {
  const outcome = await probe.outcome;
  if ('startFailure' in outcome) throw new Error(`the probe could not be started: ${outcome.startFailure}`);
  return outcome;
}

async function readLine(probe: DrivenProcess, stream: Readable | null): Promise<string> {
  if (stream === null) throw new Error('the probe has no pipe');

  const [line] = await Promise.race([
    once(createInterface(stream), 'line'),
    awaitEnd(probe).then(({ ending }): never => {
      throw new Error(`the probe ${describeEnding(ending)} too soon`);
    }),
  ]);
  return line;
}

/** The margins are wide, since a wrong unit or field is wrong by far more. */
function checkReading(reading: Reading | null, ownCpuMs: number, moment: string): void {
  if (reading === null) throw new Error(`nothing was measured ${moment}`);

  const { cpuMs, peakBytes } = reading;
  if (!(cpuMs >= 0.6 * ownCpuMs && cpuMs <= 1.5 * ownCpuMs + SPARE_MS))
    throw new Error(`${Math.round(ownCpuMs)} ms of CPU time read as ${Math.round(cpuMs)} ms ${moment}`);
  if (!(peakBytes >= PROBE_BYTES && peakBytes <= PROBE_BYTES + SPARE_BYTES))
    throw new Error(`${PROBE_BYTES / MEBIBYTE} MB of memory read as ${peakBytes} bytes ${moment}`);
}

async function probeFigures(driver: Driver, workingFolder: string): Promise<void> {
  const probe = startScript(driver, WORKING_SCRIPT, { workingFolder, stdin: 'pipe', stdout: 'pipe' });
  try {
    const ownCpuMs = Number(await readLine(probe, probe.stdout));
    checkReading(probe.sample(), ownCpuMs, 'while the probe ran');

    probe.stdin?.write('\n');
    const { ending, reading } = await awaitEnd(probe);
    if (ending.kind !== 'exited' || ending.code !== PROBE_EXIT_CODE)
      throw new Error(`exit code ${PROBE_EXIT_CODE} read as "${describeEnding(ending)}"`);
    checkReading(reading, ownCpuMs, 'when the probe had ended');
  } finally {
    probe.kill();
  }
}

async function probeFilesAndKill(driver: Driver, workingFolder: string): Promise<void> {
  const [inputPath, outputPath] = [join(workingFolder, 'input'), join(workingFolder, 'output')];
  writeFileSync(inputPath, 'text');
  const stdin = { path: inputPath, descriptor: openSync(inputPath, 'r') };
  const stdout = { path: outputPath, descriptor: openSync(outputPath, 'w') };

  const probe = startScript(driver, COPYING_SCRIPT, { workingFolder, stdin, stdout });
  await readLine(probe, probe.stderr).finally((): void => probe.kill());
  await awaitEnd(probe);
  closeSync(stdin.descriptor);
  closeSync(stdout.descriptor);

  if (readFileSync(outputPath, 'utf8') !== 'text') throw new Error("the probe's output was wrong");
}

/** Runs programs of known time and memory. Throws an error that says what the driver got wrong. */
export async function probeDriver(driver: Driver, folder: string): Promise<void> {
  await probeFigures(driver, folder);
  await probeFilesAndKill(driver, folder);
}
