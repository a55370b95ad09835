import { cacheFolder } from '../model/locations.ts';
import type { Launcher, LauncherOptions } from './launcher.ts';

async function openLinuxLauncher(options: Required<LauncherOptions>): Promise<Launcher | null> {
  if (process.platform !== 'linux' || process.env.JUDGEKIT_LAUNCHER === 'portable') return null;

  // The import fails where koffi has no binary for this system.
  const linux = await import('./linux/launcher.ts').catch((): null => null);
  return linux?.createLinuxLauncher(options) ?? null;
}

/** The best launcher that works on this host. */
export async function openLauncher(options: LauncherOptions): Promise<Launcher> {
  // The cache holds generated answers.
  const { hiddenPaths = [cacheFolder()], privatePaths = [] } = options;

  return (
    (await openLinuxLauncher({ ...options, hiddenPaths, privatePaths })) ??
    (await import('./portable/launcher.ts')).createPortableLauncher(options)
  );
}
