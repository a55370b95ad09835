import { closeSync, mkdirSync, mkdtempSync, openSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { textContent, writeContent } from '../../model/content.ts';
import type { Execution } from '../../model/execution.ts';
import { wallLimitMs } from '../../model/limits.ts';
import type { Program } from '../../model/program.ts';
import type { Driver } from '../driver.ts';
import { buildEnvironment } from '../environment.ts';
import {
  type InteractiveExecution,
  type InteractiveRequest,
  LauncherClosedError,
  type LauncherOptions,
  type RunRequest,
  type Side,
  type Slot,
} from '../launcher.ts';
import { removeFolder } from '../remove-folder.ts';
import { collectFiles, listArgs, loadFileContent, prepareScratch } from '../scratch.ts';
import { superviseInteractiveRun } from '../supervision/interactive-run.ts';
import { createOutputCheck } from '../supervision/output-limit.ts';
import { addGraceMs } from '../supervision/passed-limit.ts';
import { Transcript } from '../supervision/transcript.ts';
import { Child, type ChildSetup } from './child.ts';
import { InteractorClock } from './interactor-clock.ts';
import { connectOutput, type StartedProgram } from './participant.ts';
import { restoreLineEnds, writesInTextMode } from './text-mode.ts';

export class DrivenSlot implements Slot {
  readonly #folders = new Map<Program, string>();
  readonly #running = new Set<Child>();
  #isClosed = false;

  constructor(
    private readonly driver: Driver,
    private readonly options: LauncherOptions,
  ) {}

  #allowWallMs(request: RunRequest): number {
    return this.driver.measures ? wallLimitMs(request.limits) : addGraceMs(request);
  }

  #start(
    request: RunRequest,
    streams: 'files' | 'pipes',
    allowedMs: number,
    extras: Pick<ChildSetup, 'waitClock' | 'wrapperWords'> = {},
  ): StartedProgram {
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

    const child = new Child(this.driver, {
      request: { ...request, args: listArgs(scratchFolder, request) },
      workingFolder: program.workingFolder ?? scratchFolder,
      environment: buildEnvironment(program, scratchFolder, this.options.confine),
      stdin:
        streams === 'files' || request.live?.input === null ? { descriptor: input, path: inputPath } : 'pipe',
      stdout: streams === 'files' ? { descriptor: output, path: outputPath } : 'pipe',
      allowedMs,
      ...extras,
      hasWrittenTooMuch: createOutputCheck(output, scratchFolder, limits),
    });
    this.#running.add(child);

    const execution = child.result
      .finally((): void => {
        this.#running.delete(child);
        closeSync(input);
        closeSync(output);
      })
      .then((result): Execution => {
        if (this.#isClosed) throw new LauncherClosedError();

        const outputBytes = statSync(outputPath).size;
        const collected = collectFiles(scratchFolder, request.collect);
        return restoreLineEnds(program, {
          ...result,
          warm: false,
          output: loadFileContent(outputPath, outputBytes),
          outputBytes,
          collected,
        });
      });

    return { child, execution };
  }

  async run(request: RunRequest): Promise<Execution> {
    if (request.live === undefined)
      return this.#start(request, 'files', this.#allowWallMs(request)).execution;

    const { runLive } = await import('./live-run.ts');
    return runLive(
      (extras) => this.#start(request, 'pipes', this.#allowWallMs(request), extras),
      request,
      request.live,
    );
  }

  async runInteractive(request: InteractiveRequest): Promise<InteractiveExecution> {
    const interactor = this.#start(request.interactor, 'pipes', wallLimitMs(request.interactor.limits));
    const clock = new InteractorClock(interactor.child);
    const solution = this.#start(request.solution, 'pipes', this.#allowWallMs(request.solution), {
      waitClock: clock,
    });
    const started = { interactor, solution };

    const transcript = request.transcribe ? new Transcript() : null;
    const connect = (side: Side, partner: Side) =>
      connectOutput(
        started[side],
        started[partner].child,
        (chunk): void => {
          clock.recordWrite(side);
          transcript?.record(side, chunk);
        },
        (): boolean => side === 'interactor' && clock.isBusy(),
        writesInTextMode(request[side].program),
      );

    const result = await superviseInteractiveRun(request, {
      interactor: connect('interactor', 'solution'),
      solution: connect('solution', 'interactor'),
    });
    return { ...result, transcript: transcript?.toString() ?? null };
  }

  release(program: Program): void {
    const folder = this.#folders.get(program);
    if (folder !== undefined) removeFolder(folder);
    this.#folders.delete(program);
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    for (const child of this.#running) child.stop('wall');
    await Promise.allSettled([...this.#running].map((child) => child.result));
  }
}
