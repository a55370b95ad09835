import { UserError } from '../../../model/error.ts';
import {
  type Group,
  MOST_GENERATED_CASES,
  type Recipe,
  SAMPLE_GROUP,
  type TestCase,
} from '../../../model/problem.ts';
import type { ProgramSource } from '../../../model/program.ts';
import type { Scoring } from '../../../model/scoring.ts';
import { emptyScoring } from '../../../model/scoring.ts';
import { suggestWord } from '../../../model/suggest.ts';
import { groupStoredCases } from '../../case-files/find.ts';
import type { KeyPath, ProblemFile } from './problem-file.ts';
import type { GroupSettings } from './schema.ts';
import { isRegression } from './stored-cases.ts';

export type FindProgram = (path: string, keys: KeyPath) => ProgramSource;

const DEFAULT_GROUP = 'random';
const DEFAULT_COUNT = 20;
/** A group's name appears in file names and in patterns, so it may hold no special characters. */
const GROUP_NAME = /^[\p{L}\p{N}][\p{L}\p{N}_.-]*$/u;

function getGroupSettings({ settings }: ProblemFile, name: string): GroupSettings {
  return settings.groups?.[name] ?? {};
}

/**
 * A group with no `args`, `generator` or `input` of its own uses the input description. It uses the generator
 * if there is no description, or if no group has `args`, since the generator would then go unused.
 */
function usesGenerator(file: ProblemFile, group: GroupSettings): boolean {
  if (group.args !== undefined || group.generator !== undefined) return true;
  if (group.input !== undefined || file.settings.generator === undefined) return false;
  return (
    file.settings.input === undefined ||
    file.groupNames.every((name) => getGroupSettings(file, name).args === undefined)
  );
}

function readNarrowing({ input = {} }: GroupSettings): Record<string, string> {
  return Object.fromEntries(Object.entries(input).map(([key, range]) => [key, String(range)]));
}

function readRecipes(file: ProblemFile, name: string, findProgram: FindProgram): Recipe[] {
  const { settings, describePlace } = file;
  const group = getGroupSettings(file, name);
  if (!usesGenerator(file, group)) {
    if (settings.input === undefined) {
      throw new UserError(
        `${describePlace(['groups', name])} has nothing to make its cases from.`,
        `Add "input" or "generator" at the top level, or put cases in tests/${name}/.`,
      );
    }
    return [{ kind: 'description', narrowing: readNarrowing(group) }];
  }
  if (group.input !== undefined) {
    throw new UserError(
      `${describePlace(['groups', name, 'input'])} narrows the description, but this group uses a generator.`,
      'Keep either "input" or "args".',
    );
  }

  const path = group.generator ?? settings.generator;
  if (path === undefined)
    throw new UserError(
      `${describePlace(['groups', name, 'args'])} is for a generator, and there is none.`,
      'Add "generator: FILE" at the top level.',
    );

  const keys = group.generator === undefined ? ['generator'] : ['groups', name, 'generator'];
  const lines = [group.args ?? '{seed}'].flat().map(String);
  const [unknown] = /\{(?!seed\})[A-Za-z]\w*(:\d+)?\}/.exec(lines.join(' ')) ?? [];
  if (unknown !== undefined)
    throw new UserError(
      `${file.describePlace(['groups', name, 'args'])} has ${unknown}, which stands for nothing.`,
      'Write {seed}, or a range such as {1..50}.',
    );

  const source = findProgram(path, keys);
  return lines.map((args) => ({ kind: 'generator', source, args }));
}

function readGroup(
  file: ProblemFile,
  name: string,
  cases: readonly TestCase[],
  findProgram: FindProgram,
): Group {
  const group = getGroupSettings(file, name);
  // A case that `verify --save` adds must not take the place of the generated ones.
  const asksForCases =
    cases.every(isRegression) ||
    [group.input, group.args, group.generator, group.shapes].some((value) => value !== undefined);
  const count = Array.isArray(group.args)
    ? (group.count ?? 1) * group.args.length
    : (group.count ?? (asksForCases ? DEFAULT_COUNT : 0));
  if (count > MOST_GENERATED_CASES) {
    throw new UserError(
      `${file.describePlace(['groups', name, 'count'])} is for each line of "args", which makes ${count} cases.`,
      `Lower it: a group has at most ${MOST_GENERATED_CASES}.`,
    );
  }
  if (!GROUP_NAME.test(name)) {
    throw new UserError(
      `${file.describePlace(['groups', name])} cannot name a group.`,
      'Use letters, digits, "-", "_" and ".", and start with a letter or a digit.',
    );
  }
  if (name === SAMPLE_GROUP && count > 0) {
    throw new UserError(
      `${file.describePlace(['groups', name])} is the group of the samples, which are not generated.`,
      'Choose another name.',
    );
  }

  return {
    name,
    isDefault: group.default ?? true,
    cases,
    generated:
      count === 0
        ? null
        : {
            count,
            recipes: readRecipes(file, name, findProgram),
            ...(group.shapes === 'varied' && { isVaried: true }),
          },
    ...(group.input !== undefined && { narrowing: readNarrowing(group) }),
  };
}

/**
 * Returns the groups in judging order: the samples, other stored cases, then the groups that the file lists.
 */
export function readGroups(
  file: ProblemFile,
  storedCases: readonly TestCase[],
  findProgram: FindProgram,
): Group[] {
  const stored = groupStoredCases(storedCases);
  const canGenerate = file.settings.input !== undefined || file.settings.generator !== undefined;
  const names = file.settings.groups === undefined && canGenerate ? [DEFAULT_GROUP] : file.groupNames;
  const listed = names.map((name) =>
    readGroup(file, name, stored.find((group) => group.name === name)?.cases ?? [], findProgram),
  );
  return [...stored.filter(({ name }) => !names.includes(name)), ...listed];
}

function readSubtask(file: ProblemFile, name: string): Scoring {
  const { score = 0, aggregation = 'min', dependsOn = [] } = getGroupSettings(file, name);
  const earlier = file.groupNames.slice(0, file.groupNames.indexOf(name));
  const unknown = dependsOn.map(String).find((other) => !earlier.includes(other));
  if (unknown !== undefined) {
    throw new UserError(
      `${file.describePlace(['groups', name, 'dependsOn'])} names "${unknown}", which is no earlier group.`,
      file.groupNames.includes(unknown)
        ? 'List a group after those that it depends on.'
        : suggestWord(unknown, earlier),
    );
  }

  return { ...emptyScoring(name, score, aggregation), dependsOn: dependsOn.map(String), groups: [name] };
}

export function readScoring(file: ProblemFile): Scoring | null {
  const all = file.groupNames.map((name) => readSubtask(file, name));
  const isScored = ({ name }: Scoring): boolean => getGroupSettings(file, name).score !== undefined;
  if (!all.some(isScored)) return null;

  const subtasks = all.filter(
    (subtask) => isScored(subtask) || all.some(({ dependsOn }) => dependsOn.includes(subtask.name)),
  );
  const maxScore = subtasks.reduce((sum, subtask) => sum + (subtask.maxScore ?? 0), 0);

  return { ...emptyScoring('', maxScore, 'sum'), subtasks };
}
