import { UserError } from '../model/error.ts';
import { cacheFolder } from '../model/locations.ts';
import type { Launcher, LauncherOptions } from './launcher.ts';
import { NATIVE_DRIVERS } from './native-drivers.ts';

const HANG_MEMORY_MINUTES = 30;

function chooseLauncherName(): string {
  const names = ['linux', ...Object.keys(NATIVE_DRIVERS), 'portable'];
  const { JUDGEKIT_LAUNCHER: chosen } = process.env;
  if (chosen && !names.includes(chosen))
    throw new UserError(
      `JUDGEKIT_LAUNCHER is "${chosen}", which is no launcher.`,
      `Unset it, or set it to one of: ${names.join(', ')}.`,
    );

  if (chosen) return chosen;
  if (process.platform === 'linux') return 'linux';
  return names.find((name) => NATIVE_DRIVERS[name]?.platform === process.platform) ?? 'portable';
}

async function openLinuxLauncher(options: LauncherOptions): Promise<Launcher | null> {
  if (process.platform !== 'linux') return null;

  // The cache holds generated answers.
  const { hiddenPaths = [cacheFolder()], privatePaths = [] } = options;
  // The import fails where koffi has no binary for this system.
  const linux = await import('./linux/launcher.ts').catch((): null => null);
  return linux?.createLinuxLauncher({ ...options, hiddenPaths, privatePaths }) ?? null;
}

async function openPortableLauncher(options: LauncherOptions, notices: string[] = []): Promise<Launcher> {
  const { createDrivenLauncher } = await import('./driven/launcher.ts');
  const { PORTABLE_DRIVER } = await import('./portable/driver.ts');
  return createDrivenLauncher('portable', PORTABLE_DRIVER, options, notices);
}

/** Gives the fault, or null. A busy machine may cause one, so only a hang is remembered, and only for a while. */
async function proveDriver(name: string, { proofs, workFolder }: LauncherOptions): Promise<string | null> {
  const proof = proofs?.get(name);
  if (proof === true) return null;
  // The clock may have been set back.
  if (proof !== undefined && Math.abs(Date.now() - proof.hungAtMs) < HANG_MEMORY_MINUTES * 60_000)
    return `it hung, and is tried again within ${HANG_MEMORY_MINUTES} minutes`;

  const { findDriverFault } = await import('./proof/prove.ts');
  const fault = await findDriverFault(name, workFolder);
  if (fault === null) proofs?.set(name, true);
  else if (fault.hasHung) proofs?.set(name, { hungAtMs: Date.now() });
  return fault?.cause ?? null;
}

/** The best launcher that works on this host. */
export async function openLauncher(options: LauncherOptions): Promise<Launcher> {
  const name = chooseLauncherName();
  if (name === 'linux') return (await openLinuxLauncher(options)) ?? openPortableLauncher(options);

  const native = NATIVE_DRIVERS[name];
  if (native === undefined) return openPortableLauncher(options);

  const fault = await proveDriver(name, options);
  if (fault !== null)
    return openPortableLauncher(options, [
      `The ${name} launcher failed its self-test (${fault}), so the portable one was used. Set JUDGEKIT_LAUNCHER=portable to skip the test.`,
    ]);

  const { createDrivenLauncher } = await import('./driven/launcher.ts');
  return createDrivenLauncher(name, await native.open(options.workFolder), options);
}
