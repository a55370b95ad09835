import fs from 'node:fs';
import { createRequire } from 'node:module';
import { parentPort, workerData } from 'node:worker_threads';
import { drawArguments } from '../../generator/arguments.ts';
import { drawInput } from '../../generator/run.ts';
import { type ModuleCall, type ModuleReply, type ModuleRequest, REPLY_FILE } from './protocol.ts';

type ModuleFunction = (...args: unknown[]) => unknown;

const requireBundle = createRequire(import.meta.url);

/** What a module prints is dropped, since the harness's own streams carry its report. */
function silence(): void {
  for (const stream of [process.stdout, process.stderr]) stream.write = (): boolean => true;
  const { writeSync, writeFileSync } = fs;
  const isStream = (target: unknown): boolean => target === 1 || target === 2;
  Object.assign(fs, {
    writeSync: (...args: Parameters<typeof writeSync>): number =>
      isStream(args[0]) ? Buffer.byteLength(args[1]) : writeSync(...args),
    writeFileSync: (...args: Parameters<typeof writeFileSync>): void =>
      isStream(args[0]) ? undefined : writeFileSync(...args),
  });
}

function loadFunction(bundlePath: string): ModuleFunction {
  const found: unknown = requireBundle(bundlePath).default;
  if (typeof found !== 'function') throw new TypeError('Its default export is not a function.');

  return found as ModuleFunction;
}

function asText(value: unknown): string {
  if (!['string', 'number', 'bigint'].includes(typeof value)) {
    throw new TypeError(
      `It must return text, and returned ${value instanceof Promise ? 'a promise' : typeof value}.`,
    );
  }
  const text = String(value);
  return text === '' || text.endsWith('\n') ? text : `${text}\n`;
}

async function perform(run: ModuleFunction, call: ModuleCall): Promise<ModuleReply> {
  switch (call.kind) {
    case 'generate': {
      const drawn = drawInput((draw) => asText(run(draw, drawArguments(call.argsTemplate, draw))), call.plan);
      return drawn === null ? { kind: 'refused', reason: '' } : { kind: 'returned', ...drawn };
    }
    case 'solve':
      return { kind: 'returned', text: asText(await run(call.input)) };
    case 'validate': {
      const objection = await run(call.input, call.args);
      if (objection === undefined || objection === null || objection === true)
        return { kind: 'returned', text: '' };
      return { kind: 'refused', reason: objection === false ? 'It returned false.' : String(objection) };
    }
  }
}

async function answer({ bundlePath, call }: ModuleRequest): Promise<ModuleReply> {
  let mayRefuse = false;
  try {
    const run = loadFunction(bundlePath);
    mayRefuse = call.kind !== 'generate';
    return await perform(run, call);
  } catch (error) {
    // JavaScript itself throws these, so they show a bug in the module and not a rejected input.
    const isBug =
      error instanceof TypeError ||
      error instanceof ReferenceError ||
      /call stack|Invalid \w+ length/.test(String(error));
    if (isBug || !mayRefuse) return { kind: 'crashed', reason: `threw ${String(error)}` };
    return { kind: 'refused', reason: error instanceof Error ? error.message : String(error) };
  }
}

async function answerStandardInput(): Promise<void> {
  const { deserialize, serialize } = await import('node:v8');
  fs.writeFileSync(REPLY_FILE, serialize(await answer(deserialize(fs.readFileSync(0)))));
  process.exit();
}

silence();
if (parentPort === null) void answerStandardInput();
parentPort?.on('message', async (requests: readonly ModuleRequest[]): Promise<void> => {
  const position: Int32Array = workerData;
  const replies: ModuleReply[] = [];
  for (const request of requests) {
    position[0] = replies.length;
    replies.push(await answer(request));
  }
  parentPort?.postMessage(replies);
});
