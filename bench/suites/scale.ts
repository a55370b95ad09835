import { execFileSync } from 'node:child_process';
import { appendFileSync, copyFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { MEBIBYTE } from '../../model/limits.ts';
import { formatCount, formatSize } from '../../model/units.ts';
import { writeFiles } from '../measure.ts';
import { SUM_SOURCES, sumCases } from '../programs.ts';
import { command, hasGnuTime, library, measure } from '../single-run.ts';

const EVERY_REPORT = '--json-file out/r.json --junit out/r.xml --html out/r.html --csv out/r.csv';
const SUM_PROBLEM = {
  'judgekit.yaml': 'reference: sum.ts\ninput: a:0..1e9 b:0..1e9\n',
  'sum.ts':
    "export default (text: string) => text.split(' ').reduce((sum, word) => sum + +word, 0) + '\\n';\n",
};

/** Runs `work` in a folder of these files and then removes it, so only one large fixture is on disk at a time. */
function withFiles(parent: string, files: Record<string, string>, work: (cwd: string) => void): void {
  const cwd = writeFiles(parent, files);
  copyFileSync(join(parent, 'sum'), join(cwd, 'sum'));
  work(cwd);
  rmSync(cwd, { recursive: true });
}

function storedCases(folder: string, count: number): void {
  console.log(`\n${formatCount(count, 'case')}`);
  const cases = Object.entries(sumCases(count));
  const beside = cases.map(([name, text]) => [name.slice('test/'.length), text.replace(/^\d+\n$/, '-1\n')]);
  withFiles(folder, Object.fromEntries(beside), (cwd): void => {
    const line = `test ./sum --shard 1/1 ${EVERY_REPORT}`;
    measure('test: beside the program, all wrong, every report', cwd, command(line), 1);
    measure('merge: those results, every report', cwd, command(`merge out/r.json ${EVERY_REPORT}`), 1);
  });
  const apart = cases.map(([name, text]) => [name.replace(/\.(in|out)$/, '/$1put.txt'), text]);
  withFiles(folder, Object.fromEntries(apart), (cwd): void => {
    measure('library test: one folder a case', cwd, library('test({ solutions: ["./sum"] })'));
  });
  withFiles(folder, SUM_PROBLEM, (cwd): void => {
    measure('gen', cwd, command(`gen --count ${count} --out ${cwd}/made`));
    measure('export: those cases, to a folder', cwd, command('export -p made --format hydro --out hydro'));
  });
}

function zips(folder: string, count: number): void {
  withFiles(folder, sumCases(count), (cwd): void => {
    const title = formatCount(count, 'case');
    measure(`export: ${title}`, cwd, command('export -p test --format kattis --out sums.zip'));
    // --mode replaces the exported checker, which would start Node for every case.
    measure(`test: ${title}`, cwd, command('test ./sum -p sums.zip --mode lines'));
  });
}

function outputs(folder: string, lineCount: number, separator: string): void {
  const line = `1234567${separator}`;
  const linesPerWrite = Math.min(lineCount, MEBIBYTE);
  withFiles(folder, { 'test/1.in': '' }, (cwd): void => {
    const block = Buffer.from(line.repeat(linesPerWrite));
    for (let done = 0; done < lineCount; done += linesPerWrite) appendFileSync(join(cwd, 'test/1.in'), block);
    copyFileSync(join(cwd, 'test/1.in'), join(cwd, 'test/1.out'));
    console.log(
      `\nAn output of ${formatSize(lineCount * line.length)}${separator === ' ' ? ' in one line' : ''}`,
    );
    const test = 'test -c cat --output-limit 2GB -t 60';
    measure('test', cwd, command(test));
    appendFileSync(join(cwd, 'test/1.out'), '8\n');
    measure('test: wrong at its end, every report', cwd, command(`${test} ${EVERY_REPORT}`), 1);
    measure('check', cwd, command('check test/1.out test/1.in'), 1);
    measure('library compare', cwd, library('compare({ path: "test/1.out" }, { path: "test/1.in" })'), 1);
  });
}

function solutions(folder: string, count: number): void {
  withFiles(folder, sumCases(20), (cwd): void => {
    for (let index = 0; index < count; index++)
      writeFileSync(join(cwd, `${index}.py`), `${SUM_SOURCES['sum.py']}# ${index} of ${count}\n`);
    const title = `test: ${formatCount(count, 'solution')}, every report`;
    measure(title, cwd, command(`test *.py ${EVERY_REPORT}`));
  });
}

function smallCommands(folder: string): void {
  console.log('\nCommands whose work has one size');
  withFiles(folder, { 'input.txt': '{"train":[[0,0],[4,1],[0,8]],"test":[[2,4]]}\n' }, (cwd): void => {
    for (const line of ['list', 'show pca-first', 'init new', 'doctor']) measure(line, cwd, command(line));
    measure('solve', cwd, ['sh', '-c', 'exec "$@" <input.txt', 'sh', ...command('solve -p pca-first')]);
    measure('verify: the problem that init wrote', cwd, command('verify -p new'));
    measure('library verify: the same, now built', cwd, library('verify({ problem: "new" })'));
    copyFileSync(join(cwd, 'sum'), join(cwd, 'reference'));
    const stress =
      'stress({ solution: "./sum", reference: "./reference", input: "a:0..9 b:0..9", runs: 1000 })';
    measure('library stress: 1,000 runs', cwd, library(stress));
  });
}

export default async function suite(folder: string): Promise<void> {
  if (!hasGnuTime()) return console.log('GNU time is not on PATH');
  writeFileSync(join(folder, 'sum.c'), SUM_SOURCES['sum.c']);
  execFileSync('gcc', ['-O2', '-w', '-static', '-o', 'sum', 'sum.c'], { cwd: folder });
  smallCommands(folder);
  console.log('\nPython solutions on 20 cases');
  for (const count of [1, 20, 200]) solutions(folder, count);
  for (const count of [3, 1000, 100_000]) storedCases(folder, count);
  console.log('\nZips, which hold at most 65,535 files');
  for (const count of [3, 1000, 30_000]) zips(folder, count);
  for (const lineCount of [1, MEBIBYTE, 128 * MEBIBYTE]) outputs(folder, lineCount, '\n');
  outputs(folder, 128 * MEBIBYTE, ' ');
}
