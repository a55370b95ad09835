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

function wrapModule(text: string): Buffer {
  return Buffer.from(`(function (module, exports, require, __filename, __dirname) {${text}\n})`);
}

/**
 * Loads an entry of dist/, and its chunks as it asks for them. Compiling them takes longer than judging three cases,
 * and Node 20 has no compile cache of its own. Each `use`, such as a command, has its own bytecode.
 */
export function loadBundle<Exports>(entryName: string, use: string): CompiledBundle<Exports> {
  const distFolder = import.meta.dirname;
  const chunkFolder = join(distFolder, 'chunks');
  const stored = new BytecodeFile(
    join(cacheFolder(), 'bytecode', `${use}-${process.versions.node.split('.')[0]}`),
    crc32(readFileSync(join(distFolder, entryName))),
  );
  const modules = new Map<string, { exports: unknown }>();
  const compiled = new Map<string, { readonly source: Buffer; readonly script: Script }>();

  function compile(name: string, filename: string): Script {
    const known = stored.find(name);
    const source = known?.source ?? wrapModule(readFileSync(filename, 'utf8'));
    const script = new Script(source.toString(), { filename, cachedData: known?.bytecode });

    // A refused entry means another Node or other flags. A later chunk may merely have met the optimiser's brake.
    const isOutdated = name === entryName && script.cachedDataRejected === true;
    if (isOutdated) stored.forget();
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
      const added = new Map<string, CompiledChunk>();
      for (const [name, { source, script }] of compiled)
        added.set(name, { source, bytecode: script.createCachedData() });
      if (added.size > 0) stored.add(added);
    },
  };
}
