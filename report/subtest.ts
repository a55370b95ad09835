import type { Subtest } from '../model/diagnosis.ts';
import type { Excerpt } from '../model/result.ts';
import { makeTextExcerpt, section } from './excerpt.ts';

/** The failed test of a case, as every report words it. */
export function wordSubtest({ number, count, failsAlone }: Subtest): string {
  return failsAlone
    ? `Test ${number} of ${count} fails, also when it is run alone.`
    : `Test ${number} of ${count} fails, but passes alone: state is left over from an earlier test.`;
}

/** Its texts, each with its title. */
export function listSubtestExcerpts({ number, input, expected, actual }: Subtest): [string, Excerpt][] {
  return Object.entries({ Input: input, Expected: expected, Output: actual }).flatMap(
    ([title, text]): [string, Excerpt][] =>
      text === null ? [] : [[`${title} (test ${number})`, makeTextExcerpt(text)]],
  );
}

export function describeSubtest(subtest: Subtest): string {
  const sections = listSubtestExcerpts(subtest).map(([title, excerpt]) => section(title, excerpt)?.trimEnd());
  return [wordSubtest(subtest), ...sections].join('\n');
}
