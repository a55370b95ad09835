import { readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { Script } from 'node:vm';
import { crc32 } from 'node:zlib';
import { cacheFolder } from '../model/locations.ts';
import { BytecodeFile, type CompiledChunk } from './bytecode-file.ts';

export interface CompiledBundle<Exports> {
  readonly exports: Exports;
  /** Saves V8's bytecode for the chunks that this run had to compile. */
  saveBytecode(): void;
}

function wrapModule(text: Buffer): Buffer {
  return Buffer.from(`(function (module, exports, require, __filename, __dirname) {${text}\n})`);
}

function openBytecode(use: string, entryBytes: Buffer): BytecodeFile {
  // V8 checks only its own version, which many releases and builds of Node share, each with its own patches.
  const nodeChecksum = crc32([process.version, process.platform, process.arch, process.execPath].join());
  return new BytecodeFile(
    join(cacheFolder(), 'bytecode', `${use}-${process.versions.node.split('.')[0]}`),
    crc32(entryBytes, nodeChecksum),
  );
}

/**
 * Loads an entry of dist/, and its chunks as it asks for them. Compiling them takes longer than judging three cases,
 * and Node 20 has no compile cache of its own. Each `use`, such as a command, has its own bytecode.
 */
export function loadBundle<Exports>(
  entryName: string,
  use: string,
  usesCache: boolean,
): CompiledBundle<Exports> {
  const distFolder = import.meta.dirname;
  const chunkFolder = join(distFolder, 'chunks');
  const entryBytes = readFileSync(join(distFolder, entryName));
  const stored = usesCache ? openBytecode(use, entryBytes) : undefined;
  const modules = new Map<string, { exports: unknown }>();
  const compiled = new Map<string, { readonly source: Buffer; readonly script: Script }>();

  function compile(name: string, filename: string): Script {
    const known = stored?.find(name);
    // Read again, the entry might be of a newer build than the one that the checksum stands for.
    const source = known?.source ?? wrapModule(name === entryName ? entryBytes : readFileSync(filename));
    const script = new Script(source.toString(), { filename, cachedData: known?.bytecode });

    // A refused entry means another Node or other flags. A later chunk may merely have met the optimiser's brake.
    const isOutdated = name === entryName && script.cachedDataRejected === true;
    if (isOutdated) stored?.forget();
    if (known === undefined || isOutdated) compiled.set(name, { source, script });
    return script;
  }

  function loadChunk(specifier: string): unknown {
    if (!specifier.startsWith('.')) return require(specifier);
    const name = basename(specifier);
    const loaded = modules.get(name);
    if (loaded !== undefined) return loaded.exports;

    const folder = name === entryName ? distFolder : chunkFolder;
    const filename = join(folder, name);
    const module = { exports: {} };
    modules.set(name, module);
    try {
      compile(name, filename).runInThisContext()(module, module.exports, loadChunk, filename, folder);
    } catch (error) {
      // A second try must not get half of its exports.
      modules.delete(name);
      throw error;
    }
    return module.exports;
  }

  return {
    exports: loadChunk(`./${entryName}`) as Exports,
    saveBytecode(): void {
      if (stored === undefined) return;

      const added = new Map<string, CompiledChunk>();
      for (const [name, { source, script }] of compiled)
        added.set(name, { source, bytecode: script.createCachedData() });
      if (added.size > 0) stored.add(added);
    },
  };
}
