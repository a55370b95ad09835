import type { Program } from '../model/program.ts';

// The variables that toolchains and runtimes need. A confined program gets no others, as they may hold secrets.
const TOOLCHAIN_VARIABLE =
  /^(PATH|PATHEXT|SYSTEMROOT|COMSPEC|HOME|LANG|LANGUAGE|LC_\w+|TZ|(DY)?LD_LIBRARY_PATH|JAVA_HOME|VIRTUAL_ENV|CONDA_PREFIX|PYENV_(ROOT|VERSION)|PYTHON(PATH|HOME|USERBASE)|OPENBLAS_\w+|[ALMT]SAN_OPTIONS|UBSAN_OPTIONS)$/i;
// Windows' own libraries, `py` and the user's Python packages find their folders by these.
const WINDOWS_VARIABLE =
  /^(WINDIR|SYSTEMDRIVE|USERPROFILE|USERNAME|HOME(DRIVE|PATH)|(LOCAL)?APPDATA|PROGRAMDATA)$/i;

function isNeeded(name: string): boolean {
  return TOOLCHAIN_VARIABLE.test(name) || (process.platform === 'win32' && WINDOWS_VARIABLE.test(name));
}

export function buildEnvironment(
  program: Program,
  scratchFolder: string,
  confine: boolean,
): Record<string, string> {
  const environment: Record<string, string> = {};
  for (const name of Object.keys(process.env)) {
    if (!confine || isNeeded(name)) environment[name] = process.env[name] ?? '';
  }

  return {
    ...environment,
    TMPDIR: scratchFolder,
    TEMP: scratchFolder,
    TMP: scratchFolder,
    // numba refuses `cache=True` unless it finds a folder to write in.
    NUMBA_CACHE_DIR: scratchFolder,
    ...program.environment,
  };
}
