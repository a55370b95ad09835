import { mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { Script } from 'node:vm';
import { crc32 } from 'node:zlib';
import { cacheFolder } from '../model/locations.ts';

const CHECKSUM_BYTES = 4;

export interface CompiledBundle<Exports> {
  readonly exports: Exports;
  /** Saves V8's bytecode for the code that has run so far, unless it was loaded from the cache. */
  saveBytecode(): void;
}

/** V8 checks neither that bytecode is intact nor that it is of this source, so one checksum covers both. */
function readBytecode(path: string, sourceChecksum: number): Buffer | undefined {
  try {
    const stored = readFileSync(path);
    const bytecode = stored.subarray(CHECKSUM_BYTES);
    return stored.readUInt32LE() === crc32(bytecode, sourceChecksum) ? bytecode : undefined;
  } catch {
    return undefined;
  }
}

function writeBytecode(path: string, sourceChecksum: number, bytecode: Buffer): void {
  const checksum = Buffer.alloc(CHECKSUM_BYTES);
  checksum.writeUInt32LE(crc32(bytecode, sourceChecksum));
  const draft = `${path}.${process.pid}`;
  try {
    mkdirSync(dirname(path), { recursive: true });
    try {
      writeFileSync(draft, Buffer.concat([checksum, bytecode]));
      renameSync(draft, path);
    } finally {
      rmSync(draft, { force: true });
    }
  } catch {
    // With a full or read-only cache, the next start is merely slower.
  }
}

/**
 * Loads a CommonJS bundle that lies beside this one. Compiling it takes longer than judging three cases, and
 * Node 20 has no compile cache of its own. Each `use`, such as a command, has its own bytecode.
 */
export function loadBundle<Exports>(name: string, use: string): CompiledBundle<Exports> {
  const filename = join(import.meta.dirname, name);
  const source = readFileSync(filename);
  const sourceChecksum = crc32(source.subarray(source.lastIndexOf('\n//# hash=')));
  const cachePath = join(cacheFolder(), 'bytecode', `${use}-${process.versions.node.split('.')[0]}`);
  const cachedData = readBytecode(cachePath, sourceChecksum);
  // The bundle is one function expression, so that its text need not be copied into a wrapper.
  const script = new Script(source.toString(), { filename, cachedData });
  const bundle = { exports: {} };
  script.runInThisContext()(bundle, require, filename, import.meta.dirname);

  return {
    exports: bundle.exports as Exports,
    saveBytecode(): void {
      if (cachedData === undefined || script.cachedDataRejected)
        writeBytecode(cachePath, sourceChecksum, script.createCachedData());
    },
  };
}
