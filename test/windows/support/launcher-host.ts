// Runs on Windows' Node. It reads steps from its input, takes them in one slot, and prints what each gave.
import { existsSync, openSync, readFileSync, writeSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { openLauncher } from '../../../execution/open-launcher.ts';
import { openStream } from '../../../execution/windows/streams.ts';
import { withWorkFolder } from '../../../execution/work-folder.ts';
import { readContentText, textContent } from '../../../model/content.ts';
import { DEFAULT_LIMITS } from '../../../model/limits.ts';

const ACCESS = { readablePaths: [], writablePaths: [], hiddenPaths: [] };
// Steps that run the same program share a scratch folder.
const programs = new Map();

const mapValues = (record, map) =>
  Object.fromEntries(Object.entries(record).map(([key, value]) => [key, map(value)]));

function makeRequest({
  words: [name, ...args],
  limits,
  input = '',
  workingFolder = null,
  files = {},
  folders,
  collect,
}) {
  const program = {
    name,
    words: [name],
    environment: {},
    workingFolder,
    access: ACCESS,
    fastStart: null,
    sourcePaths: [],
  };
  const key = `${name} ${workingFolder}`;
  if (!programs.has(key)) programs.set(key, program);
  return {
    program: programs.get(key),
    args,
    limits: { ...DEFAULT_LIMITS, ...limits },
    input: textContent(input),
    files: mapValues(files, textContent),
    folders,
    collect,
  };
}

async function takeStep(launcher, slot, step) {
  if (step.interactor !== undefined) {
    const interactor = makeRequest(step.interactor);
    return slot.runInteractive({
      solution: makeRequest(step),
      interactor: { ...interactor, program: { ...interactor.program } },
      transcribe: true,
      isDecisive: ({ ending }) => ending.code !== 0,
      hasFailed: ({ ending }) => ending.code !== 0,
    });
  }

  // The program is told the number of a handle that could be inherited.
  if (step.openPath !== undefined) {
    const file = { descriptor: openSync(step.openPath, 'r'), path: step.openPath };
    step.words.push(String(openStream(file, 'reads').handle));
  }

  const running = slot.run(makeRequest(step));
  if (step.once !== undefined) {
    running.catch(() => undefined);
    while (!existsSync(step.once.path)) await sleep(20);
    if (step.once.action === 'die') process.kill(process.pid, 'SIGKILL');
    await launcher.close();
  }

  const { output, ...execution } = await running;
  return {
    ...execution,
    collected: mapValues(execution.collected, readContentText),
    text: execution.ending.kind === 'stopped' ? '' : readContentText(output),
  };
}

void withWorkFolder(async (workFolder) => {
  // The commands' tests cover the self-test, which would double the time of each test here.
  const launcher = await openLauncher({ confine: true, workFolder, proofs: { get: () => true, set() {} } });
  const slot = launcher.createSlot();
  const results = [];
  for (const step of JSON.parse(readFileSync(0, 'utf8')))
    results.push(await takeStep(launcher, slot, step).catch((error) => ({ error: error.message })));

  await launcher.close();
  writeSync(1, JSON.stringify(results));
});
