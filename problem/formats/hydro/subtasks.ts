import { type Content, textContent } from '../../../model/content.ts';
import { UserError } from '../../../model/error.ts';
import { displayPath } from '../../../model/locations.ts';
import type { TestCase } from '../../../model/problem.ts';
import { emptyScoring, type Scoring } from '../../../model/scoring.ts';
import { pairCaseFiles, withoutExtension } from '../../case-files/pair.ts';
import { fileContent, type PackageFolder } from '../../package/folder.ts';
import { FULL_SCORE, shareScores, sum } from '../../package/scores.ts';
import { type CaseConfig, type HydroConfig, readLimits, type SubtaskConfig } from './config.ts';
import { findNamedCases, type NamedCase } from './file-names.ts';

export interface HydroPackage {
  readonly files: PackageFolder;
  /** The path of the configuration file, or of the folder if it has none. */
  readonly path: string;
  readonly config: HydroConfig;
}

/** Finds the cases from the files' names. Where Hydro would find none, any usual naming will do. */
function discoverCases({ files }: HydroPackage, notices: string[]): NamedCase[] {
  const paths = ['', 'input/', 'output/'].flatMap((folder) =>
    files.list(folder).flatMap(({ name, isFolder }) => (isFolder ? [] : [folder + name])),
  );
  const [named, pairs] = [findNamedCases(paths), pairCaseFiles(paths)];
  const cases =
    named.length > 0
      ? named
      : pairs.flatMap(({ input, answer }) =>
          answer === null ? [] : [{ input, output: answer, id: 0, subtaskId: null }],
        );

  const judged = new Set(cases.map(({ input }) => input));
  const ignored = pairs.map(({ input }) => input).filter((input) => !judged.has(input));
  if (ignored.length > 0)
    notices.push(
      `Hydro would not judge these, for their names or for want of an answer: ${ignored.join(', ')}.`,
    );
  return cases;
}

/** For a package that lists no cases. A subtask that it lists with an id keeps its settings. */
function discoverSubtasks(hydro: HydroPackage, notices: string[]): SubtaskConfig[] {
  const found = new Map<number, SubtaskConfig & { cases: CaseConfig[] }>();
  for (const listed of hydro.config.subtasks ?? [])
    if (listed.id) found.set(listed.id, { ...listed, cases: [] });

  for (const { subtaskId, ...item } of discoverCases(hydro, notices)) {
    const id = subtaskId ?? 1;
    const subtask = found.get(id) ?? { id, type: subtaskId === null ? 'sum' : 'min', cases: [] };
    found.set(id, subtask);
    subtask.cases.push(item);
  }
  return [...found.values()];
}

/** The order decides who gets the points that do not divide evenly. */
function sortById<Item extends { readonly id?: number }>(items: readonly Item[]): readonly Item[] {
  return items.every(({ id }) => id !== undefined)
    ? items.toSorted((left, right) => Number(left.id) - Number(right.id))
    : items;
}

function listSubtasks(hydro: HydroPackage, notices: string[]): readonly SubtaskConfig[] {
  const { cases = [], subtasks = [] } = hydro.config;
  if (cases.length > 0) return [{ cases, type: 'sum' }];
  return sortById(
    subtasks.some((subtask) => subtask.cases?.length) ? subtasks : discoverSubtasks(hydro, notices),
  );
}

/**
 * Gives each case a unique name. Subtasks may share a file, and the later cases then get their group as a
 * prefix.
 */
function createCaseNamer(): (group: string, input: string) => string {
  const names = new Set<string>();
  return (group, input) => {
    const stem = withoutExtension(input);
    let name = names.has(stem) ? `${group}/${stem}` : stem;
    while (names.has(name)) name += '+';
    names.add(name);
    return name;
  };
}

export function readSubtasks(hydro: HydroPackage): {
  cases: TestCase[];
  scoring: Scoring;
  notices: string[];
} {
  const { files, path, config } = hydro;
  const notices: string[] = [];
  const listed = listSubtasks(hydro, notices).map((subtask, index) => ({ id: index + 1, ...subtask }));
  const ids = new Set(listed.map(({ id }) => id));
  if (ids.size < listed.length)
    throw new UserError(`${displayPath(path)}: two subtasks have one id.`, 'Give each its own.');

  // Hydro would give every solution the points of an empty subtask.
  const empty = listed.find(({ cases = [] }) => cases.length === 0);
  if (empty !== undefined)
    throw new UserError(
      `${displayPath(path)}: subtask ${empty.id} has no cases.`,
      'Add its cases, or remove it.',
    );

  // To Hydro, a score of 0 is one that was not stated.
  const scores = shareScores(
    FULL_SCORE,
    listed.map(({ score }) => score || undefined),
  );
  const usual = readLimits(path, [config]);
  // With no checker or interactor, a missing answer comes from a reference. Hydro would treat it as empty.
  const needsAnswers = !config.interactor?.file && !config.checker?.file.includes('.');
  const nameCase = createCaseNamer();
  const findContent = (name: string | undefined): Content =>
    name && name !== '/dev/null' ? fileContent(files.require(name, path)) : textContent('');

  const subtasks = listed.map((subtask, index) => {
    const { id, type = 'min', if: required = [] } = subtask;
    const listedCases = sortById(subtask.cases ?? []);
    const [group, maxScore] = [`subtask${id}`, scores[index] ?? 0];
    const stated = listedCases.map(({ score }) => score || undefined);
    const worths = type === 'sum' ? shareScores(maxScore, stated) : stated.map((score) => score ?? maxScore);

    const cases = listedCases.map((item, caseIndex): TestCase => {
      const limits = readLimits(path, [item, subtask, config]);
      const isUsual = limits.cpuMs === usual.cpuMs && limits.memoryBytes === usual.memoryBytes;

      return {
        name: nameCase(group, item.input ?? String(caseIndex + 1)),
        group,
        origin: {
          kind: 'stored',
          input: findContent(item.input),
          answer: item.output || !needsAnswers ? findContent(item.output) : null,
        },
        ...(!isUsual && { settings: { limits } }),
      };
    });

    const scoring: Scoring = {
      ...emptyScoring(group, maxScore, type),
      groups: [group],
      dependsOn: required.map((other) => `subtask${other}`),
      caseScores: Object.fromEntries(cases.map(({ name }, caseIndex) => [name, worths[caseIndex] ?? 0])),
      roundsDown: true,
      ...(type === 'min' && { isCapped: true }),
    };

    return { cases, scoring };
  });

  const total = emptyScoring('total', sum(scores), 'sum');
  return {
    cases: subtasks.flatMap(({ cases }) => cases),
    scoring: { ...total, subtasks: subtasks.map(({ scoring }) => scoring) },
    notices,
  };
}
