import { readFileSync, statSync } from 'node:fs';
import { basename, extname } from 'node:path';
import { withConstants } from '../../model/constants.ts';
import type { Content } from '../../model/content.ts';
import type { TestCase } from '../../model/problem.ts';
import { isRunnable } from './languages.ts';

/** On its own judge a solution runs where the files that were added to it lie, so it may open the data among them. */
export function withExtraData(
  cases: readonly TestCase[],
  extraPaths: readonly string[],
  constants?: Readonly<Record<string, string>>,
): readonly TestCase[] {
  const dataPaths = extraPaths.filter(
    (path) => !isRunnable([path]) && !/^\.h(pp|h)?$/.test(extname(path)) && statSync(path).isFile(),
  );
  if (dataPaths.length === 0) return cases;
  const data = Object.fromEntries(
    dataPaths.map((path): [string, Content] => [
      basename(path),
      { kind: 'bytes', bytes: withConstants(readFileSync(path), constants) },
    ]),
  );
  return cases.map((testCase) => ({
    ...testCase,
    settings: { ...testCase.settings, files: { ...data, ...testCase.settings?.files } },
  }));
}
