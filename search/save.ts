import { mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { errorCode } from '../model/error.ts';

function holds(path: string, bytes: Uint8Array): boolean {
  const stats = statSync(path, { throwIfNoEntry: false });
  return stats?.isFile() === true && stats.size === bytes.length && readFileSync(path).equals(bytes);
}

/** False where another run took one of the names first. It leaves all the files or none. */
function writeAll(files: readonly (readonly [path: string, bytes: Uint8Array])[]): boolean {
  for (const [index, [path, bytes]] of files.entries()) {
    try {
      writeFileSync(path, bytes, { flag: 'wx' });
    } catch (error) {
      const isTaken = errorCode(error) === 'EEXIST';
      for (const [own] of files.slice(0, isTaken ? index : index + 1)) rmSync(own, { force: true });
      if (isTaken) return false;
      throw error;
    }
  }
  return true;
}

/**
 * Writes `STEM-N.in`, and `STEM-N.out` if there is an answer, under the first number that no file has.
 * A case that was saved before is not saved again. Gives the input's path.
 */
export function saveCase(folder: string, stem: string, input: Uint8Array, answer: Uint8Array | null): string {
  mkdirSync(folder, { recursive: true });
  const takenStems = new Set(readdirSync(folder).map((name) => name.toLowerCase().replace(/\.[^.]*$/, '')));
  for (let number = 1; ; number++) {
    const name = `${stem}-${number}`;
    const [inputPath, answerPath] = [join(folder, `${name}.in`), join(folder, `${name}.out`)];
    const files = [[inputPath, input] as const, ...(answer === null ? [] : [[answerPath, answer] as const])];
    const isTaken = takenStems.has(name.toLowerCase());
    if (isTaken ? files.every(([path, bytes]) => holds(path, bytes)) : writeAll(files)) return inputPath;
  }
}
