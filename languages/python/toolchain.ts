import { dirname, isAbsolute, join } from 'node:path';
import { UserError } from '../../model/error.ts';
import { isStoreAlias } from '../../model/installed.ts';
import type { ProbeContext } from '../job.ts';
import { isWithinAny, resolveLinks } from '../paths.ts';
import { passPathVariables, prependToPath } from '../search-path.ts';
import { ask, probeOnce, type Toolchain } from '../toolchain.ts';

export interface PythonToolchain extends Toolchain {
  readonly isCPython: boolean;
  /** Top-level names of the standard library, joined by spaces. */
  readonly standardModules: string;
  /** `sys.path`, less the script's folder. */
  readonly importFolders: readonly string[];
  /** Those that the user edits: PYTHONPATH, and editable installs. */
  readonly libraryFolders: readonly string[];
}

// The current folder leaves `sys.path` first, so that no file of the user's runs here.
const DESCRIBE = `import sys; sys.path[:] = filter(None, sys.path)
import json, os, pkgutil, site
home = os.path.dirname(os.__file__)
listed = [module[1] for module in pkgutil.iter_modules([home, os.path.join(home, 'lib-dynload')])]
standard = getattr(sys, 'stdlib_module_names', listed + list(sys.builtin_module_names))
mapped = [path for name, module in list(sys.modules.items()) if name.startswith('__editable__') for path in getattr(module, 'MAPPING', {}).values()]
print(json.dumps([sys.executable, sys.version, sys.path, [sys.prefix, getattr(sys, 'base_prefix', sys.prefix)] + mapped, site.USER_BASE, site.USER_SITE, sorted(standard)]))`;

type Description = [
  executable: string,
  version: string,
  importFolders: string[],
  prefixes: string[],
  userBase: string | null,
  userSite: string | null,
  standardModules: string[],
];

const THREAD_VARIABLES: readonly string[] = [
  'OPENBLAS_NUM_THREADS',
  'OMP_NUM_THREADS',
  'MKL_NUM_THREADS',
  'VECLIB_MAXIMUM_THREADS',
  'NUMEXPR_NUM_THREADS',
];

export function findPythonToolchain(context: ProbeContext, path: string): Promise<PythonToolchain> {
  return probeOnce<PythonToolchain>(context, 'python-imports', path, async () => {
    const { stdout } = await ask(path, ['-B', '-c', DESCRIBE]).catch((error: unknown): never => {
      if (!(error instanceof UserError && isStoreAlias(path))) throw error;
      throw new UserError(
        `Python is not installed: ${path} only offers it from the Microsoft Store.`,
        'Install it from python.org or the Store, then open a new terminal.',
      );
    });
    const lastLine = stdout.trim().split('\n').at(-1) ?? '';
    if (!lastLine.startsWith('["'))
      throw new UserError(`${path} is not a Python interpreter.`, 'Check PATH.');
    const [executable, version, importFolders, prefixes, userBase, userSite, standard]: Description =
      JSON.parse(lastLine);
    const passed = passPathVariables('PYTHONPATH', 'PYTHONHOME', 'LD_LIBRARY_PATH');
    const usesUserSite = userBase !== null && userSite !== null && importFolders.includes(userSite);
    const isInstalled = (folder: string): boolean =>
      isWithinAny(folder, [...prefixes.slice(0, 2), ...(userSite === null ? [] : [userSite])]) ||
      /-packages$|^\/usr\//.test(folder);
    const libraryFolders = [
      ...importFolders.filter(
        (folder): boolean =>
          isAbsolute(folder) && (passed.readablePaths.includes(folder) || !isInstalled(folder)),
      ),
      ...prefixes.slice(2),
    ];
    const pypyVersion = /PyPy \S+/.exec(version)?.[0];
    return {
      executable,
      version: `Python ${version.split(' ')[0]}${pypyVersion === undefined ? '' : ` (${pypyVersion})`}`,
      isCPython: pypyVersion === undefined,
      standardModules: standard.join(' '),
      importFolders,
      libraryFolders,
      readablePaths: [
        ...prefixes,
        dirname(resolveLinks(executable)),
        ...importFolders,
        ...passed.readablePaths,
      ],
      environment: {
        ...passed.environment,
        ...Object.fromEntries(THREAD_VARIABLES.map((name): [string, string] => [name, '1'])),
        ...(usesUserSite ? { PYTHONUSERBASE: userBase } : { PYTHONNOUSERSITE: '1' }),
        PYTHONHASHSEED: '0',
        PYTHONDONTWRITEBYTECODE: '1',
        PYTHONUTF8: '1',
        // Windows users often set this to their code page. When it is empty, PYTHONUTF8 decides.
        PYTHONIOENCODING: '',
        PATH: prependToPath(dirname(executable)),
      },
      // Installing a package changes its folder's time. The user's own folders change too often to be watched.
      watchedPaths: [
        ...importFolders.filter((folder): boolean => !libraryFolders.includes(folder)),
        ...(userSite === null ? [] : [userSite]),
        join(prefixes[0] ?? '', 'pyvenv.cfg'),
      ],
    };
  });
}
