import { basename } from 'node:path';
import { type Content, textContent } from '../../../model/content.ts';
import { UserError } from '../../../model/error.ts';
import { displayPath } from '../../../model/locations.ts';
import type { TestCase } from '../../../model/problem.ts';
import { emptyScoring, type Scoring } from '../../../model/scoring.ts';
import { pairCaseFiles, withoutExtension } from '../../case-files/pair.ts';
import { fileContent, type PackageFolder } from '../../package/folder.ts';
import { FULL_SCORE, shareScores, sum } from '../../package/scores.ts';
import { type CaseConfig, type HydroConfig, readLimits, type SubtaskConfig } from './config.ts';

/** `a2-3.in` is case 3 of subtask 2. */
const SUBTASK_NUMBER = /(\d+)[-_]\d+\.(in|txt|in\.txt)$/i;

export interface HydroPackage {
  readonly files: PackageFolder;
  /** The path of the configuration file, or of the folder if it has none. */
  readonly path: string;
  readonly config: HydroConfig;
}

/**
 * Finds the subtasks from the files' names, for a package that lists no cases. Hydro ignores a name with no
 * number.
 */
function discoverSubtasks({ files, config }: HydroPackage, notices: string[]): SubtaskConfig[] {
  const paths = ['', 'input/', 'output/'].flatMap((folder) =>
    files.list(folder).flatMap(({ name, isFolder }) => (isFolder ? [] : [folder + name])),
  );
  const found = new Map<number, SubtaskConfig & { cases: CaseConfig[] }>();
  const ignored: string[] = [];

  for (const { input, answer } of pairCaseFiles(paths)) {
    if (answer === null || !/\d(\.(in|txt|in\.txt))?$|^\d+[-_]/i.test(basename(input))) {
      ignored.push(input);
      continue;
    }

    const [, stated] = SUBTASK_NUMBER.exec(input) ?? [];
    const id = Number(stated ?? 1);
    const listed = config.subtasks?.find((subtask) => subtask.id === id);
    const subtask = found.get(id) ?? {
      ...(listed ?? { id, type: stated === undefined ? 'sum' : 'min' }),
      cases: [],
    };
    found.set(id, subtask);
    subtask.cases.push({ input, output: answer });
  }

  if (ignored.length > 0)
    notices.push(`Hydro would not judge these, which lack a number or an answer: ${ignored.join(', ')}.`);
  return [...found.values()];
}

function listSubtasks(hydro: HydroPackage, notices: string[]): SubtaskConfig[] {
  const { cases = [], subtasks = [] } = hydro.config;
  if (cases.length > 0) return [{ cases, type: 'sum' }];

  const listed = subtasks.some((subtask) => subtask.cases?.length)
    ? subtasks
    : discoverSubtasks(hydro, notices);

  return listed.every(({ id }) => id !== undefined)
    ? listed.toSorted((left, right) => Number(left.id) - Number(right.id))
    : listed;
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

  // To Hydro, a score of 0 is one that was not stated.
  const scores = shareScores(
    FULL_SCORE,
    listed.map(({ score }) => score || undefined),
  );
  const usual = readLimits(path, [config]);
  // With no checker or interactor, a missing answer comes from a reference. Hydro would treat it as empty.
  const needsAnswers = !config.interactor && !config.checker?.includes('.');
  const nameCase = createCaseNamer();
  const findContent = (name: string | undefined): Content =>
    name && name !== '/dev/null' ? fileContent(files.require(name, path)) : textContent('');

  const subtasks = listed.map((subtask, index) => {
    const { id, type = 'min', cases: listedCases = [], if: required = [] } = subtask;
    const [group, maxScore] = [`subtask${id}`, scores[index] ?? 0];
    const stated = listedCases.map(({ score }) => score || undefined);
    const worths =
      type === 'sum'
        ? shareScores(maxScore, stated)
        : stated.map((score) => Math.min(score ?? maxScore, type === 'min' ? maxScore : Infinity));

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
