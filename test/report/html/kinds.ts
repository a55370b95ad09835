import { makeFolder } from '../../support/folder.ts';
import { judgekit } from '../../support/judgekit.ts';
import { ADD, REFERENCE } from '../../support/sum-problem.ts';
import { runForPage } from './browser.ts';

const SUBTRACT = 'read a b\necho $((a - b))\n';
const SUM_YAML = `reference: ref.ts
input: a:1..9 b:1..9
groups:
  small: { score: 30, count: 5 }
  large: { score: 70, count: 5 }
`;

function sumFiles(folder: string, accepted: string) {
  return {
    [`${folder}/judgekit.yaml`]: SUM_YAML,
    [`${folder}/ref.ts`]: REFERENCE,
    [`${folder}/solutions/accepted/add.sh`]: accepted,
    [`${folder}/solutions/wrong_answer/subtract.sh`]: SUBTRACT,
  };
}

const FILES = {
  ...sumFiles('set/sum', ADD),
  ...sumFiles('set/flawed', SUBTRACT),
  'set/broken/judgekit.yaml': 'refrence: ref.ts\n',
  'add.sh': ADD,
  'subtract.sh': SUBTRACT,
  'unfinished.py': 'print(\n',
  'crash.py': 'a = [1]\nprint(a[int(input()[0])])\n',
  'talk/test/1.in': '1\n',
  'talk/test/1.out': '\n',
  'ask.sh': 'seq 100 | while read i; do echo $i; done\nhead -n 100 > /dev/null\nread more\n',
  'answer.sh': 'for i in $(seq 100); do read x; echo "re $x"; done\nread more\n',
  'in/1.txt': '1 2\n',
  'score.sh': 'echo "Score = $(cat "$2")"\n',
  'lift/sol.py': 'a, b = map(int, input().split())\nprint("YES" if a <= b and b > 0 else "NO")\n',
  'lift/judgekit.yaml': 'reference: sol.py\ninput: a:1..1e9 b:1..1e9\ngroups:\n  random: { count: 4 }\n',
  'problems/aplusb/test/1.in': '1 2\n',
  'problems/aplusb/test/1.out': '3\n',
  'verify/add.sh': `# competitive-verifier: PROBLEM https://example.com/aplusb\n${ADD}`,
  'verify/subtract.sh': `# competitive-verifier: PROBLEM https://example.com/aplusb\n${SUBTRACT}`,
};

/** Each kind of report: words of its page, and the commands that make it. The last one writes the page. */
export const KINDS = {
  pass: ['passed 10 cases', 'test add.sh -p set/sum'],
  class: ['Compile error', 'test add.sh subtract.sh unfinished.py -p set/sum'],
  cause: ['2 | print(a[', 'test crash.py -p set/sum'],
  interactive: ['Transcript', 'test answer.sh -p talk --interactor ask.sh --time-limit 200ms'],
  scores: ['Against the best', 'test add.sh subtract.sh -p in --scorer score.sh'],
  stress: ['Wrong answer', 'stress subtract.sh -p set/sum --save saved'],
  slow: ['Slowest input', 'stress add.sh -p set/sum --find slow --runs 3 --save saved'],
  verify: ['As expected', 'verify -p set/sum'],
  failedVerify: ['Not as expected', 'verify -p set/flawed'],
  repository: ['could not be verified', 'verify -p set'],
  mutate: ['Holes', 'mutate -p lift --runs 30'],
  library: ['1 of 2 sources', 'test verify/add.sh verify/subtract.sh -p problems'],
  baseline: [
    'Broken',
    'test add.sh -p problems/aplusb --json-file old.json',
    'test add.sh -p problems/aplusb --memory-limit 1KB --baseline old.json',
  ],
  merge: [
    'passed 0 of 10 cases',
    'test subtract.sh -p set/sum --shard 1/2 --json-file 1.json',
    'test subtract.sh -p set/sum --shard 2/2 --json-file 2.json',
    'merge 1.json 2.json',
  ],
  error: ['What went wrong', 'test absent.sh -p set/sum'],
};

export async function makePage(kind: keyof typeof KINDS) {
  const cwd = makeFolder(FILES);
  const commands = KINDS[kind].slice(1).map((command) => command.split(' '));
  for (const args of commands.slice(0, -1)) await judgekit(args, { cwd });
  return runForPage(commands.at(-1), cwd);
}
