import { expect, test } from 'vitest';
import { makeFolder } from '../support/folder.ts';
import { judgekit, judgekitJson } from '../support/judgekit.ts';
import { openFiles, polygonXml } from '../support/packages.ts';

function resource(name: string, types: string, stage = 'compile') {
  return `<file path="files/${name}" for-types="${types}">
    <stages><stage name="${stage}"/></stages><assets><asset name="solution"/></assets></file>`;
}

function gradedPackage(...resources: string[]) {
  return {
    'problem.xml': polygonXml({
      tests: '<test method="manual"/>',
      files: `<resources>${resources.join('')}</resources>`,
      assets: `<solutions><solution tag="main"><source path="solutions/twice.cpp"/></solution>
        <solution tag="wrong-answer"><source path="solutions/square.py"/></solution>
        <solution tag="accepted"><source path="solutions/whole.sh"/></solution></solutions>`,
    }),
    'tests/01': '3\n',
    'files/twice.h': 'int twice(int n);\n',
    'files/grader.cpp':
      '#include <cstdio>\n#include "twice.h"\nint main() { int n; scanf("%d", &n); printf("%d\\n", twice(n)); }\n',
    'files/reader.py': 'def read(): return int(input())\n',
    'files/main.py': 'import reader, solution\nprint(solution.twice(reader.read()))\n',
    'solutions/twice.cpp': '#include "twice.h"\nint twice(int n) { return 2 * n; }\n',
    'solutions/square.py': 'def twice(n): return n * n\n',
    'solutions/whole.sh': 'echo 6',
  };
}

test("Polygon's graders are built into solutions, and into the one that gives the answers", async () => {
  const problem = makeFolder(
    gradedPackage(
      resource('twice.h', 'cpp.*'),
      resource('grader.cpp', 'cpp.*'),
      resource('reader.py', 'python.*'),
      resource('main.py', 'python.*'),
    ),
  );
  const cwd = makeFolder({
    'mine.cpp': '#include "twice.h"\nint twice(int n) { return n + n; }\n',
    'main.py': 'def twice(n): return n + n\n',
    'mine.sh': 'echo 6',
  });

  const tested = await judgekitJson(['test', 'mine.cpp', 'main.py', '-p', problem], { cwd });
  expect(tested.report.solutions).toMatchObject([{ verdict: 'AC' }, { verdict: 'AC' }]);
  const refused = await judgekit(['test', 'mine.sh', '-p', problem], { cwd });
  expect([refused.exitCode, refused.stderr]).toEqual([2, expect.stringContaining('has no grader')]);

  const { report } = await judgekitJson(['verify', '-p', problem], { cwd });
  expect(report).toMatchObject({ ok: true, solutions: [{ verdict: 'AC' }, { verdict: 'WA' }] });
  expect(report.notices).toContainEqual(expect.stringContaining('whole.sh is not run'));
});

test.each([
  [resource('grader.cpp', 'cpp.*', 'run'), 'at the stage "run"'],
  [resource('grader.cpp', 'java.*'), 'of the type "java.*"'],
  [resource('reader.py', 'python.*'), 'without a main.py'],
])('a grader that could be built in another way than on Polygon is refused: %#', async (file, words) => {
  await expect(openFiles(gradedPackage(file))).rejects.toThrow(words);
});
