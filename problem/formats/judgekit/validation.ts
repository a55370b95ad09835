import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { UserError } from '../../../model/error.ts';
import { isFolder } from '../../../model/file-system.ts';
import { GROUP_PLACEHOLDER, type Validator, type ValidatorTest } from '../../../model/problem.ts';
import { sortNaturally } from '../../case-files/natural-order.ts';
import { isStrayFile } from '../../case-files/pair.ts';
import { walkFiles } from '../../case-files/walk.ts';
import type { FindProgram } from './groups.ts';
import type { ProblemFile } from './problem-file.ts';
import { findGroup } from './stored-cases.ts';

const VALID_EXIT_CODES: readonly number[] = [0, 42];
const NOT_AN_INPUT = /\.(ans|out|md)$|(^|\/)readme[^/]*$/i;

async function readArguments(text: string, place: string): Promise<string[]> {
  const [unknown] = /\{(?!group\})[A-Za-z]\w*\}/.exec(text) ?? [];
  if (unknown !== undefined)
    throw new UserError(`${place} has ${unknown}, which stands for nothing.`, `Write ${GROUP_PLACEHOLDER}.`);

  const { split } = await import('shlex');
  try {
    return split(text);
  } catch {
    throw new UserError(`${place} leaves a quote open.`, 'Close it.');
  }
}

export async function readValidators(
  { settings: { validator }, describePlace, groupNames }: ProblemFile,
  findProgram: FindProgram,
): Promise<Validator[]> {
  if (validator === undefined) return [];
  const { file, args } = typeof validator === 'string' ? { file: validator, args: undefined } : validator;

  return [
    {
      source: findProgram(file, ['validator']),
      args: args === undefined ? [] : await readArguments(String(args), describePlace(['validator', 'args'])),
      validExitCodes: VALID_EXIT_CODES,
      listedGroups: groupNames,
    },
  ];
}

export function readGuarantees(
  { settings: { guarantees } }: ProblemFile,
  findProgram: FindProgram,
): Validator | null {
  if (guarantees === undefined) return null;
  return { source: findProgram(guarantees, ['guarantees']), args: [], validExitCodes: VALID_EXIT_CODES };
}

/** The files in `invalid/`. One in `invalid/NAME/` is held to the rules of the group NAME, if there is one. */
export function findInvalidInputs(folder: string, groupNames: readonly string[]): ValidatorTest[] {
  const rootName = readdirSync(folder).find(
    (name) => name.toLowerCase() === 'invalid' && isFolder(join(folder, name)),
  );
  if (rootName === undefined) return [];

  const paths = walkFiles(join(folder, rootName)).paths.filter(
    (path) => !isStrayFile(path) && !NOT_AN_INPUT.test(path),
  );
  return sortNaturally(paths, (path) => path).map((path): ValidatorTest => {
    const [top = '', ...below] = path.split('/');
    return {
      name: `${rootName}/${path}`,
      origin: { kind: 'stored', input: { kind: 'file', path: join(folder, rootName, path) }, answer: null },
      isValid: false,
      group: (below.length > 0 ? findGroup(groupNames, top) : undefined) ?? '',
    };
  });
}
