import { appendFileSync, mkdtempSync, readFileSync, writeFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import which from 'which';
import { listTargets } from '../../jobs/verify/repository-targets.ts';
import type { RepositoryReport } from '../../model/report.ts';
import { openProblem } from '../../problem/open.ts';
import { type Contender, JUDGEKIT, median, timeOnceMs, writeFiles } from '../measure.ts';

type Files = Record<string, string>;

const CONTEST_SIZE = 12;
const CASE_COUNT = 20;
const LIBRARY_SIZE = 250;
const FORMAT_VERSION = '2025-09';
const WARM_ROUNDS = 5;
const EDITED_SOLUTION = 'p3/submissions/accepted/sum.cpp';

/** Each problem adds its own number, so that no build or result of one serves another. */
function describeProblem(number: number, formatVersion = FORMAT_VERSION): Files {
  const files: Files = {
    'problem.yaml': `problem_format_version: ${formatVersion}
name: Sum ${number}
uuid: 7f0c2c1e-5b7d-4c58-9a53-${String(number).padStart(12, '0')}
limits: { time_limit: 2.0 }
`,
    'statement/problem.en.tex': `\\problemname{Sum ${number}}\n`,
  };
  for (let index = 0; index < CASE_COUNT; index++) {
    const name = index === 0 ? 'sample/1' : `secret/${String(index).padStart(2, '0')}`;
    const [left, right] = [index * 100_000_007, index * 7 + number];
    files[`data/${name}.in`] = `${left} ${right}\n`;
    files[`data/${name}.ans`] = `${left + right + number}\n`;
  }
  return files;
}

/** A validator in Python, right solutions in C++ and Python, and a wrong one in C++. */
function makeContestProblem(number: number, formatVersion?: string): Files {
  const adding = (sum: string): string =>
    `#include <iostream>\nint main() { long long a, b; std::cin >> a >> b; std::cout << ${sum} + ${number} << "\\n"; }\n`;
  return {
    ...describeProblem(number, formatVersion),
    'input_validators/validate.py': `#!/usr/bin/env python3
import re, sys
match = re.fullmatch(r'(0|[1-9][0-9]*) ([1-9][0-9]*)\\n', sys.stdin.buffer.read().decode('latin1'))
sys.exit(42 if match and int(match[1]) < 2**31 and ${number} <= int(match[2]) < 2**31 else 43)
`,
    'submissions/accepted/sum.cpp': adding('a + b'),
    'submissions/accepted/sum.py': `#!/usr/bin/env python3\nprint(sum(map(int, input().split())) + ${number})\n`,
    'submissions/wrong_answer/wraps.cpp': adding('(a + b) % 1000000007'),
  };
}

/** It needs no compiler, so that its cost is that of judgekit. */
function makeLibraryProblem(number: number): Files {
  return {
    ...describeProblem(number),
    'input_validators/validate.sh': `read a b; [ "$b" -ge ${number} ] && exit 42\nexit 43\n`,
    'submissions/accepted/sum.sh': `read a b; echo $((a + b + ${number}))\n`,
  };
}

function nameProblems(count: number): string[] {
  return Array.from({ length: count }, (_, index) => `p${index + 1}`);
}

function writeProblems(parent: string, count: number, make: (number: number) => Files): string {
  const entries = nameProblems(count).flatMap((problem, index) =>
    Object.entries(make(index + 1)).map(([name, text]) => [`${problem}/${name}`, text]),
  );
  return writeFiles(parent, Object.fromEntries(entries));
}

function printRow(name: string, ms: number, remark = ''): void {
  console.log(`  ${name.padEnd(40)}${ms.toFixed(0).padStart(7)} ms  ${remark}`.trimEnd());
}

/** With a cache of its own, which starts empty. `nodeFlags` go before the script. */
function makeVerify(folder: string, nodeFlags: readonly string[] = []): Contender & { reportPath: string } {
  const own = mkdtempSync(join(folder, 'verify-'));
  const reportPath = join(own, 'report.json');
  const command = [...JUDGEKIT.toSpliced(1, 0, ...nodeFlags), 'verify', '--json-file', reportPath];
  return { name: 'judgekit verify', words: ['env', `XDG_CACHE_HOME=${own}`, ...command], reportPath };
}

/** The solutions with a result that did not come from the cache. */
function listSolutionsRun(reportPath: string): string[] {
  const { problems }: RepositoryReport = JSON.parse(readFileSync(reportPath, 'utf8'));
  return problems.flatMap((row) =>
    (row.job === undefined ? [] : row.solutions)
      .filter(({ cases }) => cases.some(({ reused }) => !reused))
      .map(({ name }) => `${row.folder}/${name}`),
  );
}

/** Each peer gets a fresh copy and fresh folders for its builds and settings, as it writes into all of them. */
function timePeers(folder: string, firstMs: number): void {
  const parts = ['config', 'validators', 'data', 'submissions'];
  const threads = String(availableParallelism());
  const peers = {
    'bt all': ['bt', 'all', '--no-bar'],
    'verifyproblem -j': [
      'verifyproblem',
      ...nameProblems(CONTEST_SIZE),
      '-t',
      '2',
      '-j',
      threads,
      '-p',
      ...parts,
    ],
  };
  for (const [name, words] of Object.entries(peers)) {
    if (which.sync(words[0] ?? '', { nothrow: true }) === null) {
      console.log(`  ${name.padEnd(40)}not on PATH`);
      continue;
    }

    // problemtools knows the format only by the name of its draft.
    const formatVersion = words[0] === 'verifyproblem' ? '2023-07-draft' : FORMAT_VERSION;
    const contest = writeProblems(folder, CONTEST_SIZE, (number) =>
      makeContestProblem(number, formatVersion),
    );
    const own = mkdtempSync(join(folder, 'peer-'));
    const ms = timeOnceMs(
      { name, words: ['env', `TMPDIR=${own}`, `XDG_CONFIG_HOME=${own}`, ...words] },
      contest,
    );
    printRow(name, ms, `${(ms / firstMs).toFixed(1)}x the first verify's time`);
  }
}

function timeContest(folder: string): void {
  console.log(`\n${CONTEST_SIZE} Kattis problems, each with 3 solutions and ${CASE_COUNT} cases`);
  const contest = writeProblems(folder, CONTEST_SIZE, makeContestProblem);
  const verify = makeVerify(folder);
  const describeRuns = (): string => `solutions that ran: ${listSolutionsRun(verify.reportPath).length}`;

  const firstMs = timeOnceMs(verify, contest);
  printRow('first verify, with an empty cache', firstMs, describeRuns());

  const secondMs = timeOnceMs(verify, contest);
  printRow('second verify', secondMs, `${(firstMs / secondMs).toFixed(1)}x as fast; ${describeRuns()}`);
  const laterMs = median(Array.from({ length: WARM_ROUNDS }, () => timeOnceMs(verify, contest)));
  printRow(`median of ${WARM_ROUNDS} more`, laterMs, `${(firstMs / laterMs).toFixed(1)}x as fast`);

  appendFileSync(join(contest, EDITED_SOLUTION), 'int edited;\n');
  const editedMs = timeOnceMs(verify, contest);
  printRow(
    'after one solution is edited',
    editedMs,
    `${describeRuns()} (${listSolutionsRun(verify.reportPath)})`,
  );

  timePeers(folder, firstMs);
}

function timeLibrary(folder: string, count: number): void {
  const [probePath, peakPath] = [join(folder, 'peak.cjs'), join(folder, 'peak')];
  writeFileSync(
    probePath,
    `process.on('exit', () => require('fs').writeFileSync(${JSON.stringify(peakPath)}, String(process.resourceUsage().maxRSS)));`,
  );

  const verify = makeVerify(folder, ['--require', probePath]);
  const ms = timeOnceMs(verify, writeProblems(folder, count, makeLibraryProblem));
  const peakMebibytes = Number(readFileSync(peakPath, 'utf8')) / 1024;
  printRow(`first verify of ${count}`, ms, `peak ${peakMebibytes.toFixed(0)} MB`);
}

async function timeOpening(folder: string): Promise<void> {
  const library = writeProblems(folder, LIBRARY_SIZE, makeLibraryProblem);
  const startMs = performance.now();
  const targets = listTargets([library], {});
  for (const { name } of targets) await openProblem(name, folder);
  printRow(`${targets.length} found and opened`, performance.now() - startMs);
}

export default async function suite(folder: string): Promise<void> {
  timeContest(folder);

  console.log(`\nMany Kattis problems, each with 1 solution and ${CASE_COUNT} cases`);
  await timeOpening(folder);
  for (const count of [LIBRARY_SIZE / 5, LIBRARY_SIZE]) timeLibrary(folder, count);
}
