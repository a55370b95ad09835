import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { JUDGEKIT, median, race, writeFiles } from '../measure.ts';
import { SUM_SOURCES, sumCases } from '../programs.ts';

const SAVES = 21;

function reportOverhead(folder: string): void {
  const cwd = writeFiles(folder, { ...SUM_SOURCES, ...sumCases(1000) });
  execFileSync('gcc', ['-O2', '-w', '-o', 'sum', 'sum.c'], { cwd });
  const words = [...JUDGEKIT, 'test', './sum', '-j', '2'];
  const files = [
    '--junit',
    'out/r.xml',
    '--html',
    'out/r.html',
    '--csv',
    'out/r.csv',
    '--json-file',
    'out/r.json',
  ];
  const github = ['env', 'GITHUB_ACTIONS=true', 'GITHUB_STEP_SUMMARY=out/summary.md'];
  const contenders = [
    { name: 'the terminal report alone', words: ['env', 'GITHUB_ACTIONS=', ...words] },
    { name: 'with JUnit, HTML, CSV, JSON and GitHub', words: [...github, ...words, ...files] },
  ];
  race('1,000 cases of a tiny C executable', cwd, contenders, 15);
}

async function saveToVerdict(folder: string): Promise<void> {
  const cwd = writeFiles(folder, { ...SUM_SOURCES, ...sumCases(3) });
  const [node = '', ...script] = JUDGEKIT;
  const watcher = spawn(node, [...script, 'test', 'sum.py', '--watch', '--json'], {
    cwd,
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const closed = once(watcher, 'close');
  const reports = createInterface({ input: watcher.stdout })[Symbol.asyncIterator]();
  const nextPass = async (): Promise<void> => {
    const { value } = await reports.next();
    if (!JSON.parse(value ?? '{}').ok) throw new Error(`The watched run did not pass: ${value}`);
  };
  const delaysMs: number[] = [];
  try {
    await nextPass();
    for (let save = 0; save < SAVES; save += 1) {
      await sleep(200);
      const startMs = performance.now();
      writeFileSync(join(cwd, 'sum.py'), `${SUM_SOURCES['sum.py']}# ${save}\n`);
      await nextPass();
      delaysMs.push(performance.now() - startMs);
    }
  } finally {
    watcher.kill();
    await closed;
  }
  console.log(`\nFrom a save to the verdict, 3 cases of Python: ${median(delaysMs).toFixed(0)} ms`);
  race(
    'Beside it, a start that judges nothing',
    cwd,
    [{ name: 'oj test --help', words: ['oj', 'test', '--help'] }],
    11,
  );
}

export default async function suite(folder: string): Promise<void> {
  reportOverhead(folder);
  await saveToVerdict(folder);
}
