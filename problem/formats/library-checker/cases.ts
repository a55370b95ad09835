import { parse } from 'node:path';
import * as z from 'zod/mini';
import { UserError } from '../../../model/error.ts';
import { parseJsonWithinLimits } from '../../../model/json-data.ts';
import { displayPath } from '../../../model/locations.ts';
import { SAMPLE_GROUP, type ScriptedOrigin, type TestCase } from '../../../model/problem.ts';
import { readTextFile } from '../../../model/text-file.ts';
import { fileContent, type PackageFolder } from '../../package/folder.ts';
import { checkSettings } from '../../yaml/settings.ts';
import type { Info } from './info.ts';
import type { FindProgram } from './programs.ts';

const HOW_TO_WRITE_HASHES = 'Write it again with generate.py --dev.';
const hashesSchema = z.record(z.string(), z.string().check(z.regex(/^[0-9a-f]{64}$/, 'a SHA-256 in hex')));

/** Each test gives the cases NAME_00, NAME_01 and so on. One that ends in .in stands for files of those names. */
export function listCases(
  files: PackageFolder,
  infoPath: string,
  { tests }: Info,
  findProgram: FindProgram,
): (TestCase & { readonly origin: ScriptedOrigin })[] {
  const stems = tests.map(({ name }) => parse(name).name);
  const repeated = stems.find((stem, index) => stems.indexOf(stem) !== index);
  if (repeated !== undefined)
    throw new UserError(`${displayPath(infoPath)} has two tests called ${repeated}.`, 'Rename one.');

  return tests.flatMap((test) => {
    const { dir, name: stem, ext } = parse(`gen/${test.name}`);
    const source = ext === '.in' ? null : findProgram(`gen/${test.name}`);

    return Array.from({ length: test.number }, (_, index) => {
      const name = `${stem}_${String(index).padStart(2, '0')}`;
      const origin: ScriptedOrigin =
        source === null
          ? { kind: 'scripted', call: null, input: fileContent(files.require(`${dir}/${name}.in`, infoPath)) }
          : { kind: 'scripted', call: { source, args: [String(index)] } };
      return { name, group: stem === 'example' ? SAMPLE_GROUP : stem, origin };
    });
  });
}

function readHashes(path: string): Record<string, string> {
  try {
    const data = parseJsonWithinLimits(readTextFile(path), path);
    return checkSettings(data, hashesSchema, (keys) => [displayPath(path), ...keys].join(': '));
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
    throw new UserError(`${displayPath(path)}: this is not JSON (${error.message}).`, HOW_TO_WRITE_HASHES);
  }
}

/** Gives each case the hashes of its input and its answer. The file must list these cases, and no other. */
export function attachHashes(cases: ReturnType<typeof listCases>, path: string): TestCase[] {
  const hashes = readHashes(path);
  const fileNames = new Set(cases.flatMap(({ name }) => [`${name}.in`, `${name}.out`]));

  const missing = [...fileNames].find((name) => hashes[name] === undefined);
  const surplus = Object.keys(hashes).find((name) => !fileNames.has(name));
  if (missing !== undefined || surplus !== undefined) {
    const fault = missing ? `lacks ${missing}` : `lists ${surplus}`;
    throw new UserError(
      `${displayPath(path)} ${fault}, and so does not fit the tests of info.toml.`,
      HOW_TO_WRITE_HASHES,
    );
  }

  return cases.map(({ origin, ...testCase }) => {
    const [input, answer] = [hashes[`${testCase.name}.in`], hashes[`${testCase.name}.out`]];
    return { ...testCase, origin: { ...origin, hashes: { input, answer, path } } };
  });
}
