import { type Content, readContentText, textContent } from '../../../model/content.ts';
import { REGRESSIONS_FOLDER, SAMPLE_GROUP, type TestCase } from '../../../model/problem.ts';
import { CASE_FOLDER, findLooseCases } from '../../case-files/find.ts';
import { noticeUntaggedSamples, readStatementSamples } from './statement.ts';

const SAMPLE_FOLDER = /^samples?$/i;

export interface StoredCases {
  readonly cases: readonly TestCase[];
  readonly secretPaths: readonly string[];
  readonly notices: readonly string[];
}

function comparableText(content: Content | null): string | null {
  return content && readContentText(content).replaceAll('\r\n', '\n').trimEnd();
}

/** A sample that a translation or samples/ repeats is run once. */
function dropRepeats(samples: readonly TestCase[]): TestCase[] {
  const seen = new Set<string>();
  return samples.filter(({ origin }) => {
    const key =
      origin.kind === 'stored' ? JSON.stringify([origin.input, origin.answer].map(comparableText)) : '';
    return !seen.has(key) && seen.add(key);
  });
}

function readStatementCases(statementPaths: readonly string[]): TestCase[] {
  const samples = statementPaths.flatMap(readStatementSamples);
  const cases = samples.map(
    ({ input, output, path }): TestCase => ({
      name: '',
      group: SAMPLE_GROUP,
      origin: {
        kind: 'stored',
        input: textContent(input),
        answer: output === null ? null : textContent(output),
        quotedIn: path,
      },
    }),
  );

  return dropRepeats(cases).map((sample, index) => ({ ...sample, name: `${SAMPLE_GROUP}/${index + 1}` }));
}

export function isRegression({ name }: TestCase): boolean {
  return name.toLowerCase().startsWith(`${REGRESSIONS_FOLDER}/`);
}

export function findGroup(groupNames: readonly string[], folderName: string): string | undefined {
  if (groupNames.includes(folderName)) return folderName;
  return groupNames.find((name) => name.toLowerCase() === folderName.toLowerCase());
}

/**
 * Finds the stored cases, samples first. A case in `tests/NAME/` or `regressions/NAME/` joins the group NAME
 * if judgekit.yaml lists it.
 */
export function findStoredCases(
  folder: string,
  statementPaths: readonly string[],
  groupNames: readonly string[],
): StoredCases {
  const { cases, secretPaths } = findLooseCases(
    folder,
    (name) => CASE_FOLDER.test(name) || SAMPLE_FOLDER.test(name) || name.toLowerCase() === REGRESSIONS_FOLDER,
  );
  const quoted = readStatementCases(statementPaths);
  const [samples, others]: [TestCase[], TestCase[]] = [[], []];

  for (const testCase of cases) {
    const [top = '', ...below] = testCase.name.split('/');
    if (below.length > 0 && SAMPLE_FOLDER.test(top)) {
      const name = [SAMPLE_GROUP, ...below].join('/');
      const isTaken = quoted.some((sample) => sample.name === name);
      samples.push({ ...testCase, name: isTaken ? `${name}.in` : name, group: SAMPLE_GROUP });
    } else {
      const group =
        below.length > 1 && (CASE_FOLDER.test(top) || isRegression(testCase))
          ? findGroup(groupNames, below[0] ?? '')
          : undefined;
      others.push(group === undefined ? testCase : { ...testCase, group });
    }
  }

  return {
    cases: [...(quoted.length > 0 ? dropRepeats([...quoted, ...samples]) : samples), ...others],
    secretPaths,
    notices: quoted.length + samples.length === 0 ? noticeUntaggedSamples(statementPaths) : [],
  };
}
