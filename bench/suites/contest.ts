import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { request } from 'node:http';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { JUDGEKIT, median, writeFiles } from '../measure.ts';

const ROUND_COUNT = 5;
const INDEXES = [...'ABCDEF'];

export default async function contestSuite(folder: string): Promise<void> {
  const rounds: number[][] = [];
  for (let round = 0; round < ROUND_COUNT; round += 1) rounds.push(await timeContestMs(folder));

  const describe = (timesMs: number[]): string =>
    `median ${median(timesMs).toFixed(1)} ms, slowest ${Math.max(...timesMs).toFixed(1)} ms`;
  console.log('\nlisten, from the request to the folder (target: under 50 ms)');
  console.log(
    `  the first problem after it starts: ${describe(rounds.flatMap((times) => times.slice(0, 1)))}`,
  );
  console.log(`  the other five:                    ${describe(rounds.flatMap((times) => times.slice(1)))}`);
}

/** Sends six problems to a new listener. It answers only once the folder is written. */
async function timeContestMs(parent: string): Promise<number[]> {
  const cwd = writeFiles(parent, { 'template.cpp': 'int main() {}\n' });
  const [node = '', ...args] = [...JUDGEKIT, 'listen', '--port', '0', '--json'];
  const listener = spawn(node, args, { cwd, stdio: ['ignore', 'pipe', 'inherit'] });
  try {
    const [line] = await once(createInterface(listener.stdout), 'line');
    const { port } = JSON.parse(line);

    const timesMs: number[] = [];
    for (const index of INDEXES) {
      timesMs.push(await timeRequestMs(port, index));
      if (!existsSync(join(cwd, index.toLowerCase(), 'main.cpp'))) throw new Error(`${index} was not saved.`);
    }
    return timesMs;
  } finally {
    listener.kill();
  }
}

async function timeRequestMs(port: number, index: string): Promise<number> {
  const body = JSON.stringify({
    name: `${index}. Sum`,
    url: `https://example.org/contest/1/problem/${index}`,
    timeLimit: 2000,
    memoryLimit: 256,
    tests: Array(3).fill({ input: '1 2\n', output: '3\n' }),
  });

  const startMs = performance.now();
  const call = request({
    host: '127.0.0.1',
    port,
    method: 'POST',
    headers: { 'Content-Type': 'application/json' },
  });
  const [response] = await once(call.end(body), 'response');
  response.resume();
  return performance.now() - startMs;
}
