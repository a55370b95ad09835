import { readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { compileFunction } from 'node:vm';
import { foldersUpFrom, tryStat } from '../../cache/stamps.ts';
import { isInstalledPackage } from '../paths.ts';
import { decodeSource } from '../sources.ts';

function liesInModulePackage(path: string): boolean {
  const manifest = foldersUpFrom(dirname(path))
    .map((folder): string => join(folder, 'package.json'))
    .find(tryStat);
  return manifest !== undefined && /"type"\s*:\s*"module"/.test(readFileSync(manifest, 'utf8'));
}

/** It is only parsed here, never run. */
function isCommonJs(text: string): boolean {
  try {
    compileFunction(text, ['require']);
    return /\brequire\s*\(/.test(text);
  } catch {
    return false;
  }
}

/**
 * A judge gets a lone script without the package.json above it, which here would take `require` from it.
 * For such a script this writes `starterPath`, which runs its unchanged text as CommonJS under its own name.
 */
export function freeLoneScript(path: string, loadedPaths: Iterable<string>, starterPath: string): void {
  const isLone = [...loadedPaths].every((loaded): boolean => loaded === path || isInstalledPackage(loaded));
  if (!isLone || !path.endsWith('.js') || !liesInModulePackage(path)) return;

  const text = decodeSource({ bytes: readFileSync(path) });
  if (!isCommonJs(text)) return;

  const packageFolders = foldersUpFrom(dirname(path)).map((folder): string => join(folder, 'node_modules'));
  const place = JSON.stringify({ filename: path, path: dirname(path), paths: packageFolders });
  writeFileSync(
    starterPath,
    `Object.assign(module, ${place});\nprocess.argv[1] = module.filename;\nmodule._compile(${JSON.stringify(text)}, module.filename);\n`,
  );
}
