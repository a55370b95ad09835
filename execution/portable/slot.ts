import { closeSync, fstatSync, mkdirSync, mkdtempSync, openSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { textContent, writeContent } from '../../model/content.ts';
import type { Execution } from '../../model/execution.ts';
import { wallLimitMs } from '../../model/limits.ts';
import type { Program } from '../../model/program.ts';
import { scratchLimitBytes } from '../bounds.ts';
import { programEnvironment } from '../environment.ts';
import { discardLastWords } from '../last-words.ts';
import {
  type InteractiveExecution,
  type InteractiveRequest,
  LauncherClosedError,
  type LauncherOptions,
  type RunRequest,
  type Slot,
} from '../launcher.ts';
import { collectFiles, fileAsContent, prepareScratch, removeFolder, scratchSizeBytes } from '../scratch.ts';
import { type Speaker, Transcript } from '../transcript.ts';
import { Child } from './child.ts';

interface Started {
  readonly child: Child;
  readonly execution: Promise<Execution>;
}

export class PortableSlot implements Slot {
  readonly #folders = new Map<Program, string>();
  readonly #running = new Set<Child>();
  #isClosed = false;

  constructor(private readonly options: LauncherOptions) {}

  #start(request: RunRequest, streams: 'files' | 'pipes', allowedMs: number): Started {
    if (this.#isClosed) throw new LauncherClosedError();
    const { program, limits } = request;
    const folder = this.#folders.get(program) ?? mkdtempSync(join(this.options.workFolder, 'program-'));
    this.#folders.set(program, folder);
    const [scratchFolder, inputPath, outputPath] = [
      join(folder, 'scratch'),
      join(folder, 'input'),
      join(folder, 'output'),
    ];
    mkdirSync(scratchFolder, { recursive: true });
    prepareScratch(scratchFolder, request);
    writeContent(request.input ?? textContent(''), inputPath);
    const [input, output] = [openSync(inputPath, 'r'), openSync(outputPath, 'w')];
    const scratchBytes = scratchLimitBytes(limits);
    const child = new Child({
      request,
      workingFolder: program.workingFolder ?? scratchFolder,
      environment: programEnvironment(program, scratchFolder, this.options.confine),
      stdin: streams === 'files' ? input : 'pipe',
      stdout: streams === 'files' ? output : 'pipe',
      allowedMs,
      hasWrittenTooMuch: (): boolean =>
        fstatSync(output).size > limits.outputBytes ||
        scratchSizeBytes(scratchFolder, scratchBytes) > scratchBytes,
    });
    this.#running.add(child);
    const execution = child.outcome
      .finally((): void => {
        this.#running.delete(child);
        closeSync(input);
        closeSync(output);
      })
      .then((outcome): Execution => {
        if (this.#isClosed) throw new LauncherClosedError();
        const outputBytes = statSync(outputPath).size;
        const collected = collectFiles(scratchFolder, request.collect);
        return {
          ...outcome,
          cpuMs: null,
          peakBytes: null,
          warm: false,
          output: fileAsContent(outputPath, outputBytes),
          outputBytes,
          collected,
        };
      });
    return { child, execution };
  }

  async run(request: RunRequest): Promise<Execution> {
    return this.#start(request, 'files', request.limits.cpuMs + (request.graceMs ?? 0)).execution;
  }

  async runInteractive(request: InteractiveRequest): Promise<InteractiveExecution> {
    const { solution: solutionRequest, interactor: interactorRequest } = request;
    const started = {
      interactor: this.#start(interactorRequest, 'pipes', wallLimitMs(interactorRequest.limits)),
      solution: this.#start(
        solutionRequest,
        'pipes',
        solutionRequest.limits.cpuMs + (solutionRequest.graceMs ?? 0),
      ),
    };
    const transcript = request.transcribe ? new Transcript() : null;
    let endedFirst: Speaker | undefined;

    const follow = async (own: Speaker, other: Speaker): Promise<Execution> => {
      const { stdout } = started[own].child.subprocess;
      const { stdin } = started[other].child.subprocess;
      if (stdout === null || stdin === null) throw new Error('A joined program has no pipes.');
      stdout.on('data', (chunk: Buffer): void => transcript?.record(own, chunk));
      stdin.on('error', (): void => undefined).on('close', (): void => discardLastWords(stdout));
      stdout.pipe(stdin, { end: false });
      // The end of the input waits a moment for the exit behind it, so that their order is known.
      const exitedOrLingering = (): Promise<unknown> =>
        Promise.race([
          started[own].execution.catch((): null => null),
          ...(own === 'solution' && request.hidesClosedOutput
            ? []
            : [new Promise((resolve): unknown => setTimeout(resolve, 500).unref())]),
        ]);
      stdout.once('close', (): void => void exitedOrLingering().then((): unknown => stdin.end()));
      void started[own].child.exited.then((): void => {
        endedFirst ??= own;
      });
      const execution = await started[own].execution;
      if (own === 'interactor' ? request.isDecisive(execution) : execution.ending.kind === 'stopped')
        started[other].child.stop('wall');
      return execution;
    };
    const [interactor, solution] = await Promise.all([
      follow('interactor', 'solution'),
      follow('solution', 'interactor'),
    ]);
    return {
      solution,
      interactor,
      endedFirst: endedFirst ?? 'solution',
      transcript: transcript?.toString() ?? null,
    };
  }

  release(program: Program): void {
    const folder = this.#folders.get(program);
    if (folder !== undefined) removeFolder(folder);
    this.#folders.delete(program);
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    for (const child of this.#running) child.stop('wall');
    await Promise.allSettled([...this.#running].map((child) => child.outcome));
  }
}
