import { existsSync, readFileSync, statSync } from 'node:fs';
import { basename, dirname, extname, join, relative, sep } from 'node:path';
import { foldersUpFrom } from '../../cache/stamps.ts';
import { areRelated, BUILT_IN_LANGUAGES, detectLanguage as detectRow } from '../../languages/languages.ts';
import { isTypeScript } from '../../languages/node/imports.ts';
import { bundleStandalone } from '../../languages/node/standalone.ts';
import { resolveFolderLinks } from '../../languages/paths.ts';
import { type Content, textContent } from '../../model/content.ts';
import { UserError } from '../../model/error.ts';
import { isWithin, PACKAGE_FOLDER } from '../../model/locations.ts';
import type { Program, ProgramSource } from '../../model/program.ts';
import { isSourceIn } from '../../model/source-endings.ts';
import type { PortableProgram } from '../../problem/export/source.ts';
import { nameSource } from '../../testdata/programs.ts';

function detectLanguage(path: string): PortableProgram['language'] {
  if (isSourceIn(path, 'javascript', 'typescript')) return 'javascript';
  return (['cpp', 'c', 'python'] as const).find((language) => isSourceIn(path, language)) ?? 'other';
}

/** Calls a validator module as the harness does: nothing or true means valid. */
const MODULE_VALIDATOR_CALL = `
Promise.resolve().then(() => module.exports.default(require('node:fs').readFileSync(0, 'utf8'), process.argv.slice(2))).catch(String).then((objection) => {
  if (objection === undefined || objection === null || objection === true) return;
  console.error(objection);
  process.exitCode = 1;
});
`;

/** One of our own bundles, with a call of its `main` at the end. */
export function standaloneScript(name: 'checker' | 'validator', ...args: readonly unknown[]): Content {
  const bundle = readFileSync(join(PACKAGE_FOLDER, 'dist', `standalone-${name}.cjs`), 'utf8');
  return textContent(`${bundle}\nmodule.exports.main(...${JSON.stringify(args)});\n`);
}

export function javascriptProgram(entry: string, script: Content): PortableProgram {
  return { language: 'javascript', entry, files: { [entry]: script } };
}

export function moduleValidator(bundlePath: string): PortableProgram {
  return javascriptProgram(
    'validator.cjs',
    textContent(readFileSync(bundlePath, 'utf8') + MODULE_VALIDATOR_CALL),
  );
}

/** Another judge compiles every source that it is given, so one that is only included is renamed to a header. */
function withIncludedUnitsRenamed({ entry, files, ...rest }: PortableProgram): PortableProgram {
  const included = new Set(
    Object.keys(files)
      .filter((path) => path !== entry && isSourceIn(path, 'c', 'cpp'))
      .map((path) => basename(path)),
  );
  if (included.size === 0) return { ...rest, entry, files };

  const renamed = Object.entries(files).map(([path, content]) => {
    const text = Buffer.from(content.kind === 'file' ? readFileSync(content.path) : content.bytes)
      .toString('latin1')
      .replace(/(#\s*include\s*")([^"]+)"/g, (whole: string, start: string, name: string) =>
        included.has(basename(name)) ? `${start}${name}.h"` : whole,
      );
    return [
      path !== entry && isSourceIn(path, 'c', 'cpp') ? `${path}.h` : path,
      { kind: 'bytes', bytes: Buffer.from(text, 'latin1') },
    ];
  });
  return { ...rest, entry, files: Object.fromEntries(renamed) };
}

/** A folder's sources in other languages are no part of its program, and another judge might take them for it. */
function listOwnPaths({ sourcePaths, language }: Program): readonly string[] {
  return sourcePaths.filter((path): boolean => {
    const row = detectRow(BUILT_IN_LANGUAGES, path);
    return row === null || language === undefined || areRelated(row, language);
  });
}

function chooseEntry(folder: string, built: Program, entryPoint: string | undefined): string {
  const paths = listOwnPaths(built);
  const wanted = [entryPoint, 'run', 'build'].flatMap((name) => (name ? [join(folder, name)] : []));
  return (
    wanted.find(existsSync) ??
    paths.find((path) => path === built.entryPath && isWithin(path, folder)) ??
    paths.find((path) => detectLanguage(path) !== 'other') ??
    paths[0] ??
    folder
  );
}

/** The headers that the package's judge would write, each where a file that includes it looks first. */
function placeSuppliedHeaders(
  headers: Readonly<Record<string, string>>,
  places: readonly (readonly [place: string, path: string])[],
): [place: string, content: Content][] {
  return Object.entries(headers).flatMap(([name, text]) =>
    places
      .filter(([, path]) => readFileSync(path, 'latin1').replaceAll('"./', '"').includes(`"${name}"`))
      .map(([place]): [string, Content] => [join(dirname(place), name), textContent(text)]),
  );
}

/** `built` tells which files the program includes or imports. */
export function portableProgram(source: ProgramSource, built: Program): PortableProgram {
  if (source.kind === 'command' || source.constants !== undefined) {
    throw new UserError(`${nameSource(source)} is a command or uses constants, so it cannot be exported.`);
  }
  const { suppliedHeaders, extraPaths = [], includePaths = [] } = source;
  if (suppliedHeaders !== undefined && extraPaths.length > 0) {
    throw new UserError(
      `${nameSource(source)} is built with a grader of its own, so it cannot be exported.`,
      'Export a copy of the problem that does not list it.',
    );
  }

  const ownPath = resolveFolderLinks(source.path);
  const isFolder = statSync(ownPath).isDirectory();
  const entryPath = isFolder ? chooseEntry(ownPath, built, source.entryPoint) : ownPath;
  const isScripted = isFolder && /^(run|build)$/.test(basename(entryPath));
  const language = isScripted ? 'scripted' : detectLanguage(entryPath);
  if (language === 'javascript') {
    // JavaScript starts from the last word, which is the package's driver if it has one.
    const { ending, text } = bundleStandalone(
      isTypeScript(entryPath) ? entryPath : (built.words.at(-1) ?? entryPath),
    );
    return javascriptProgram(basename(entryPath, extname(entryPath)) + ending, textContent(text));
  }

  const isLaidBeside = (path: string): boolean =>
    basename(path) === 'testlib.h' ||
    extraPaths.includes(path) ||
    (suppliedHeaders !== undefined && includePaths.includes(dirname(path)));
  const places = (isFolder && !isScripted ? listOwnPaths(built) : built.sourcePaths).map(
    (path) => [isLaidBeside(path) ? join(dirname(entryPath), basename(path)) : path, path] as const,
  );
  const contents = [
    ...places.map(([place, path]): [string, Content] => [place, { kind: 'file', path }]),
    ...placeSuppliedHeaders(suppliedHeaders ?? {}, places),
  ];
  const top =
    foldersUpFrom(isFolder ? ownPath : dirname(ownPath)).find((folder) =>
      contents.every(([place]) => isWithin(place, folder)),
    ) ?? '';
  const nameFile = (place: string): string => relative(top, place).replaceAll(sep, '/');
  const program: PortableProgram = {
    language,
    entry: nameFile(entryPath),
    files: Object.fromEntries(contents.map(([place, content]) => [nameFile(place), content])),
  };
  return !isFolder && (language === 'c' || language === 'cpp') ? withIncludedUnitsRenamed(program) : program;
}
