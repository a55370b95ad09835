import { dirname, extname, join, resolve } from 'node:path';
import type {
  BuildFailure,
  BuildOptions,
  Message,
  OnResolveArgs,
  OnResolveResult,
  PluginBuild,
} from 'esbuild';
import { foldersUpFrom, tryStat } from '../../cache/stamps.ts';
import { displayPath } from '../../model/locations.ts';
import { SOURCE_ENDINGS } from '../../model/source-endings.ts';
import type { Dependencies } from '../build-record.ts';
import { isInstalledPackage } from '../paths.ts';

export const SCRIPT_EXTENSIONS: readonly string[] = [
  ...SOURCE_ENDINGS.typescript,
  ...SOURCE_ENDINGS.javascript,
];
const RESOLVED_SUFFIXES: readonly string[] = ['', '.tsx', '.jsx', '.json', ...SCRIPT_EXTENSIONS];
const SETTINGS_NAMES: readonly string[] = ['package.json', 'tsconfig.json', 'jsconfig.json'];

export const ESBUILD_OPTIONS = {
  platform: 'node',
  target: `node${process.versions.node}`,
  charset: 'utf8',
  logLevel: 'silent',
  write: false,
  metafile: true,
} as const satisfies BuildOptions;

export function isBuildFailure(error: unknown): error is BuildFailure {
  return error instanceof Error && 'errors' in error && Array.isArray(error.errors);
}

export function isTypeScript(path: string): boolean {
  return /\.([cm]?ts|tsx)$/i.test(path);
}

export function isJavaScript(path: string): boolean {
  return /\.[cm]?js$/i.test(path);
}

/** esbuild knows neither an ending in capitals nor one from `--language`. */
export function chooseLoader(path: string, isTyped: boolean): BuildOptions['loader'] {
  return { [extname(path) || '.ts']: isTyped ? 'ts' : 'js' };
}

/** Files that, by appearing, would make an import lead elsewhere. */
function listRivals(importer: string, specifier: string): string[] {
  if (!/^[./]/.test(specifier)) {
    const name = /^(@[^/]+\/)?[^/]*/.exec(specifier)?.[0] ?? '';
    return foldersUpFrom(dirname(importer)).map((folder) =>
      join(folder, 'node_modules', name, 'package.json'),
    );
  }
  const target = resolve(dirname(importer), specifier);
  return [target.replace(/\.[cm]?js$/, ''), join(target, 'index')].flatMap((stem): string[] =>
    RESOLVED_SUFFIXES.map((suffix): string => stem + suffix),
  );
}

/** An esbuild plugin that records what a script imports. esbuild is not confined, so each file is vetted here. */
export class ImportRecorder {
  readonly loadedPaths = new Set<string>();
  /** For each file, where each of its specifiers leads. */
  readonly targets = new Map<string, Map<string, string>>();
  readonly #probedPaths: string[] = [];

  constructor(
    private readonly entryPath: string,
    private readonly mayImport: (path: string) => boolean,
  ) {}

  get plugin(): { name: string; setup: (build: PluginBuild) => void } {
    const setup = (build: PluginBuild): void => {
      build.onResolve({ filter: /./ }, (args) => this.#resolve(build, args));
      build.onLoad({ filter: /./ }, ({ path }) => {
        if (!this.mayImport(path)) return { contents: '' };
        this.loadedPaths.add(path);
        return undefined;
      });
    };
    return { name: 'judgekit', setup };
  }

  async #resolve(build: PluginBuild, args: OnResolveArgs): Promise<OnResolveResult | undefined> {
    const { path: specifier, importer, kind, resolveDir, pluginData } = args;
    if (pluginData === this || kind === 'entry-point') return undefined;

    const { path, external } = await build.resolve(specifier, {
      importer,
      kind,
      resolveDir,
      pluginData: this,
    });
    if (external) return undefined;
    if (!isInstalledPackage(importer)) this.#probedPaths.push(...listRivals(importer, specifier));
    if (path === '') return undefined;
    if (!this.mayImport(path))
      return { errors: [{ text: `A solution may not import ${displayPath(path)}.` }] };

    this.targets.set(
      importer,
      (this.targets.get(importer) ?? new Map<string, string>()).set(specifier, path),
    );
    return undefined;
  }

  listDependencies(): Required<Omit<Dependencies, 'shadows'>> {
    const paths = [...this.loadedPaths].sort();
    const userPaths = paths.filter((path): boolean => !isInstalledPackage(path));
    const folders = new Set(userPaths.flatMap((path): string[] => foldersUpFrom(dirname(path))));
    const settingsPaths = [...folders].flatMap((folder) => SETTINGS_NAMES.map((name) => join(folder, name)));
    return {
      userPaths,
      stampedPaths: [...paths.filter(isInstalledPackage), ...settingsPaths.filter(tryStat)],
      probedPaths: [...this.#probedPaths.sort(), ...settingsPaths],
    };
  }

  describeErrors(errors: readonly Message[]): string {
    const describe = ({ text, location }: Message): string => {
      if (location === null) return `error: ${text}`;
      // A tsconfig.json can extend any file, which esbuild would then quote.
      if (!this.mayImport(resolve(location.file)))
        return `${displayPath(this.entryPath)}: error: its settings name a file that it may not read.`;
      const place = `${resolve(location.file)}:${location.line}:${location.column + 1}`;
      return `${place}: error: ${text}\n${location.lineText.slice(0, 200)}`;
    };
    return errors.slice(0, 10).map(describe).join('\n');
  }
}
