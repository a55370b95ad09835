// Probes one driver, in a process of its own. It prints the fault, if there is one.
import { writeSync } from 'node:fs';
import { NATIVE_DRIVERS } from '../native-drivers.ts';
import { probeDriver } from './probe.ts';

async function main(name = '', folder = ''): Promise<void> {
  const driver = await NATIVE_DRIVERS[name]?.open(folder);
  if (driver === undefined) throw new Error('there is no such driver');

  await probeDriver(driver, folder);
  driver.close?.();
}

// Node also exits when nothing is left to wait for, which must not read as a pass.
process.exitCode = 1;
main(...process.argv.slice(2)).then(
  (): never => process.exit(0),
  (error: Error): never => {
    writeSync(1, error.message);
    process.exit(1);
  },
);
