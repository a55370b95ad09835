import { readContentText } from '../../model/content.ts';
import type { Problem } from '../../model/problem.ts';
import { openProblem } from '../../problem/open.ts';
import { makeFolder } from './folder.ts';

type Files = Parameters<typeof makeFolder>[0];

export function openFiles(files: Files) {
  return openProblem(makeFolder(files), makeFolder());
}

export function casesOf(problem: Problem) {
  return problem.groups.flatMap((group) => group.cases);
}

/** Each stored case as `NAME: INPUT -> ANSWER`. */
export function storedTexts(problem: Problem) {
  return casesOf(problem).map(({ name, origin }) => {
    if (origin.kind !== 'stored') return `${name}: generated`;
    return `${name}: ${readContentText(origin.input)} -> ${origin.answer && readContentText(origin.answer)}`;
  });
}

/** An input and an answer that both hold `1`, for each of these names. */
export function pairs(answerExtension: string, ...names: string[]) {
  return Object.fromEntries(
    names.flatMap((name) => [
      [`${name}.in`, '1\n'],
      [`${name}.${answerExtension}`, '1\n'],
    ]),
  );
}

/** Results in which the named cases are wrong and the rest pass. */
export function resultsFailing(problem: Problem, ...wrongNames: string[]) {
  return casesOf(problem).map(({ name, group }, index) => ({
    name,
    group,
    index,
    verdict: wrongNames.includes(name) ? ('WA' as const) : ('AC' as const),
    cpuMs: null,
    wallMs: null,
    peakBytes: null,
    inputBytes: null,
    message: '',
  }));
}

export function polygonXml({ judging = '', tests = '', groups = '', files = '', assets = '' }) {
  return `<?xml version="1.0" encoding="utf-8" standalone="no"?>
<problem short-name="doubling">
  <judging ${judging}>
    <testset name="tests">
      <time-limit>1500</time-limit>
      <memory-limit>268435456</memory-limit>
      <test-count>${tests.split('<test ').length - 1}</test-count>
      <input-path-pattern>tests/%02d</input-path-pattern>
      <answer-path-pattern>tests/%02d.a</answer-path-pattern>
      <tests>${tests}</tests>
      <groups>${groups}</groups>
    </testset>
  </judging>
  <files>${files}</files>
  <assets>
    ${assets.includes('<checker') ? '' : '<checker name="std::wcmp.cpp" type="testlib"><source path="files/check.cpp"/></checker>'}
    ${assets}
  </assets>
</problem>
`;
}
