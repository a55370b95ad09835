import { mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { errorCode } from '../model/error.ts';
import { NO_ANSWER_ENDING } from '../model/problem.ts';

type NewFile = readonly [path: string, bytes: Uint8Array];

/** Only the marker's name counts. Its text is for whoever opens it. */
function writeMarker(name: string): Uint8Array {
  return Buffer.from(
    `${name}.in has no answer, so judgekit checks it only for crashes and limits.\n` +
      `To have its output checked, put the answer in ${name}.out. This file can then be deleted.\n`,
  );
}

function holds(path: string, bytes: Uint8Array): boolean {
  const stats = statSync(path, { throwIfNoEntry: false });
  return stats?.isFile() === true && stats.size === bytes.length && readFileSync(path).equals(bytes);
}

/** False where another run took one of the names first. It leaves all the files or none. */
function writeAll(files: readonly NewFile[]): boolean {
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
 * Writes `STEM-N.in` under the first number that no file has, with its answer in `STEM-N.out`. An answer of null is
 * not known, and the case gets the marker `STEM-N.noanswer`. A case that was saved before is not saved again.
 * Gives the input's path.
 */
export function saveCase(
  folder: string,
  stem: string,
  input: Uint8Array,
  answer: Uint8Array | null | 'not-needed',
): string {
  mkdirSync(folder, { recursive: true });
  const takenStems = new Set(readdirSync(folder).map((name) => name.toLowerCase().replace(/\.[^.]*$/, '')));
  for (let number = 1; ; number++) {
    const name = `${stem}-${number}`;
    const inputPath = join(folder, `${name}.in`);
    const files: NewFile[] = [[inputPath, input]];
    if (answer instanceof Uint8Array) files.push([join(folder, `${name}.out`), answer]);

    if (takenStems.has(name.toLowerCase())) {
      if (files.every(([path, bytes]) => holds(path, bytes))) return inputPath;
      continue;
    }
    if (answer === null) files.push([join(folder, name + NO_ANSWER_ENDING), writeMarker(name)]);
    if (writeAll(files)) return inputPath;
  }
}
