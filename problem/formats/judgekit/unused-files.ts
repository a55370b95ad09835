import { readdirSync } from 'node:fs';
import { isSourceFile, readStem } from '../loose/names.ts';
import type { ProblemFile } from './problem-file.ts';

/** The usual names of the programs that only a key of the problem file puts to use. */
const STEMS_BY_KEY = [
  ['checker', /^(checker|check|chk|output_validator)$/],
  ['interactor', /^interactor$/],
  ['validator', /^(validator|validate|val)$/],
] as const;

/** What Kattis and Polygon packages hold. Beside a judgekit.yaml, none of it is read. */
const PACKAGE_PART = /^(problem\.(ya?ml|xml)|data|submissions|(in|out)put_validators?)$/i;

function noticePrograms(names: readonly string[], { settings }: ProblemFile): string[] {
  return STEMS_BY_KEY.filter(([key]) => settings[key] === undefined).flatMap(([key, stem]) =>
    names
      .filter((name) => stem.test(readStem(name)) && isSourceFile(name))
      .map((name) => `judgekit.yaml does not name ${name}. To use it, add "${key}: ${name}".`),
  );
}

function noticePackageParts(names: readonly string[]): string[] {
  const parts = names.filter((name) => PACKAGE_PART.test(name));
  if (parts.length === 0) return [];
  return [
    `Not read beside a judgekit.yaml: ${parts.join(', ')}. Put cases in tests/ and solutions in solutions/, or remove judgekit.yaml to read the folder as another judge's package.`,
  ];
}

/** Names the files that other setters' tools would use unasked, and that a setter may therefore believe are in use. */
export function noticeUnusedFiles(folder: string, file: ProblemFile): string[] {
  // Any key may name a file, as in `guarantees: val.py`.
  const stated = JSON.stringify(file.settings);
  const isStated = (name: string): boolean => stated.includes(`${name}"`) || stated.includes(`"${name}/`);
  const names = readdirSync(folder)
    .sort()
    .filter((name) => !isStated(name));

  return [...noticePrograms(names, file), ...noticePackageParts(names)];
}
