import type { Driver } from './driver.ts';

interface NativeDriver {
  /** The system on which it is the default. */
  readonly platform: NodeJS.Platform;
  readonly open: (workFolder: string) => Promise<Driver>;
}

/** The drivers that call the system through koffi, by their launcher's name. Each is proved before it is first used. */
export const NATIVE_DRIVERS: Readonly<Record<string, NativeDriver>> = {
  posix: {
    platform: 'darwin',
    open: async (workFolder) => (await import('./posix/driver.ts')).openPosixDriver(workFolder),
  },
  windows: {
    platform: 'win32',
    open: async (): Promise<Driver> => (await import('./windows/driver.ts')).openWindowsDriver(),
  },
};
