import { mkdtempSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { PACKAGE_FOLDER } from '../../model/locations.ts';

const PATIENCE_MS = 30_000;

export interface DriverFault {
  readonly cause: string;
  readonly hasHung: boolean;
}

/** Probes a driver in another process, which a wrong binding may crash or hang. Gives the fault, or null. */
export async function findDriverFault(name: string, workFolder: string): Promise<DriverFault | null> {
  const script = join(PACKAGE_FOLDER, 'dist', 'launcher-proof.cjs');
  const { failed, timedOut, stdout, signal, exitCode } = await execa(
    process.execPath,
    [script, name, mkdtempSync(join(workFolder, 'proof-'))],
    {
      // The user's options for Node would change the probe's time, memory and output.
      env: { NODE_OPTIONS: '' },
      stdin: 'ignore',
      stderr: 'ignore',
      reject: false,
      timeout: PATIENCE_MS,
      killSignal: 'SIGKILL',
    },
  );

  if (!failed) return null;
  if (timedOut) return { cause: `it took more than ${PATIENCE_MS / 1000} s`, hasHung: true };
  return { cause: stdout?.split('\n')[0] || `it ended with ${signal ?? `code ${exitCode}`}`, hasHung: false };
}
