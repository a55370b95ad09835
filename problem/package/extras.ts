import { readFileSync, statSync } from 'node:fs';
import { basename, extname } from 'node:path';
import { withConstants } from '../../model/constants.ts';
import type { Content } from '../../model/content.ts';
import type { TestCase } from '../../model/problem.ts';
import { isRunnable } from './languages.ts';

/**
 * Lays the data files among `extraPaths` in each case's scratch folder. On the package's own judge, a
 * solution runs in the folder that holds these files, so it may open them.
 */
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
