import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { JUDGEKIT } from '../measure.ts';
import { SUM_SOURCES } from '../programs.ts';
import { compileC } from '../stress.ts';

const ATTEMPTS = 1_000_000;
const SAMPLE_INTERVAL_MS = 1000;
const PARTS = 10;

export default async function suite(folder: string): Promise<void> {
  const sum = compileC(folder, 'sum', SUM_SOURCES['sum.c']);
  const args = [
    'stress',
    sum,
    '--reference',
    compileC(folder, 'reference', SUM_SOURCES['sum.c']),
    '--input',
    'a:0..1e9 b:0..1e9',
    '--runs',
    String(ATTEMPTS),
  ];
  const child = spawn(process.execPath, [...JUDGEKIT.slice(1), ...args], { cwd: folder, stdio: 'inherit' });
  const samplesKb: number[] = [];
  const sampler = setInterval((): void => {
    samplesKb.push(Number(execFileSync('ps', ['-o', 'rss=', '-p', String(child.pid)], { encoding: 'utf8' })));
  }, SAMPLE_INTERVAL_MS);
  const [exitCode] = await once(child, 'exit');
  clearInterval(sampler);
  if (exitCode !== 0) throw new Error(`judgekit stress exited with ${exitCode}.`);
  const peaksMb = Array.from({ length: PARTS }, (_, part) => {
    const own = samplesKb.filter((_, index) => Math.floor((index * PARTS) / samplesKb.length) === part);
    return Math.round(Math.max(...own) / 1024);
  });
  console.log(`  Peak resident MB in each tenth of the run: ${peaksMb.join(' ')}`);
}
