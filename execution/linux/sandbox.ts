import { existsSync, fstatSync, mkdirSync, mkdtempSync, openSync, readSync } from 'node:fs';
import { type Content, textContent } from '../../model/content.ts';
import { UserError } from '../../model/error.ts';
import type { Execution } from '../../model/execution.ts';
import { wallLimitMs } from '../../model/limits.ts';
import type { Program } from '../../model/program.ts';
import { BoundedText } from '../bounded-text.ts';
import { fileLimitBytes, scratchLimitBytes, stackLimitBytes } from '../bounds.ts';
import { programEnvironment } from '../environment.ts';
import type { RunRequest } from '../launcher.ts';
import {
  collectFiles,
  prepareScratch,
  removeFolder,
  SMALL_OUTPUT_BYTES,
  scratchSizeBytes,
} from '../scratch.ts';
import { createMemoryFile, fillFile, Inbox, isEmptyFolder } from './descriptors.ts';
import {
  FILE_STREAMS,
  type ForkerKind,
  fastForker,
  SHELL_COMPLAINT,
  type StreamPaths,
  shellForker,
} from './fork-protocol.ts';
import { Forker } from './forker.ts';
import type { Host } from './host.ts';
import type { Grant } from './landlock.ts';
import { libc } from './libc.ts';
import { FORKER_PATIENCE_MS, type RunFigures, SupervisedRun } from './supervised-run.ts';

const NO_INPUT = textContent('');
const SCRATCH_CHECK_INTERVAL_MS = 100;
const outputBuffer = Buffer.allocUnsafeSlow(SMALL_OUTPUT_BYTES + 1);

export interface SandboxOptions {
  /** Where the pipes of joined runs lie, if it takes part in any. */
  readonly pipeFolder: string | null;
  readonly usesSemaphores: boolean;
}

/** All that one slot keeps for one program: its scratch folder, its streams, and a forker for each kind of start. */
export class Sandbox {
  readonly #scratchFolder: string;
  readonly #scratchDescriptor: number;
  readonly #inputFile = createMemoryFile();
  readonly #outputFile = createMemoryFile();
  readonly #stderrPipe = new Inbox((chunk): void => this.#stderr.append(chunk));
  readonly #forkers = new Map<ForkerKind, Forker>();
  readonly #coldKind: ForkerKind;
  #warmKind: ForkerKind | null;
  #stderr = new BoundedText();

  constructor(
    private readonly host: Host,
    private readonly program: Program,
    readonly options: SandboxOptions,
  ) {
    this.#scratchFolder = mkdtempSync(`${host.workFolder}/scratch-`);
    this.#scratchDescriptor = openSync(this.#scratchFolder, 'r');
    this.#coldKind = shellForker(program.words);
    this.#warmKind = program.fastStart === null ? null : fastForker(program.fastStart);
    this.#stderrPipe.follow();
  }

  #forkerFor(kind: ForkerKind, { limits }: RunRequest): Forker {
    const stackBytes = stackLimitBytes(limits);
    const fileBytes = fileLimitBytes(limits);
    const existing = this.#forkers.get(kind);
    if (existing?.setup.stackBytes === stackBytes && existing.setup.fileBytes === fileBytes) return existing;
    this.#discard(kind);
    const { pipeFolder, usesSemaphores } = this.options;
    const grants: Grant[] = [{ path: this.#scratchFolder, right: 'write' }];
    if (pipeFolder !== null) grants.push({ path: pipeFolder, right: 'use' });
    const forker = new Forker(this.host, {
      kind,
      workingFolder: this.program.workingFolder ?? this.#scratchFolder,
      environment: programEnvironment(this.program, this.#scratchFolder, this.host.filtersEnvironment),
      territory: { access: this.program.access, grants, usesSemaphores },
      standardStreams: [this.#inputFile, this.#outputFile, this.#stderrPipe.writeEnd],
      stackBytes,
      fileBytes,
    });
    this.#forkers.set(kind, forker);
    return forker;
  }

  #discard(kind: ForkerKind): void {
    this.#forkers.get(kind)?.close();
    this.#forkers.delete(kind);
  }

  /** A forker with a child at the gate. One that an earlier program killed is replaced once. */
  async readyForker(request: RunRequest): Promise<Forker> {
    // An unconfined program can remove the folder that its forkers stand in.
    if (this.host.confinement === null && !existsSync(this.#scratchFolder)) {
      for (const kind of this.#forkers.keys()) this.#discard(kind);
      mkdirSync(this.#scratchFolder);
    }
    for (let failureCount = 0; failureCount < 2; ) {
      this.host.waiters.assertOpen();
      const kind = (request.cold ? null : this.#warmKind) ?? this.#coldKind;
      const forker = this.#forkerFor(kind, request);
      if (forker.hasParkedChild) return forker;
      if (await forker.refill(kind.isWarm ? wallLimitMs(request.limits) : FORKER_PATIENCE_MS)) return forker;
      this.#discard(kind);
      if (kind.isWarm) this.#warmKind = null;
      else failureCount++;
    }
    throw this.startError();
  }

  startError(): UserError {
    this.#stderrPipe.drain();
    const complaint = this.#stderr.toString().trim().replaceAll(SHELL_COMPLAINT, '');
    return new UserError(
      `${this.program.name} could not be started${complaint === '' ? '.' : `: ${complaint}`}`,
      'Check that it runs by itself, and that neither TMPDIR nor the cache is on a noexec mount. Then run `judgekit doctor`, or try --no-confine.',
    );
  }

  start(forker: Forker, request: RunRequest, streams: StreamPaths = FILE_STREAMS): SupervisedRun {
    this.host.waiters.assertOpen();
    if (request.files || request.folders || !isEmptyFolder(this.#scratchDescriptor))
      prepareScratch(this.#scratchFolder, request);
    fillFile(this.#inputFile, request.input ?? NO_INPUT);
    this.#stderr = new BoundedText();
    let nextScratchCheckMs = performance.now() + SCRATCH_CHECK_INTERVAL_MS;
    const run = new SupervisedRun(this.host, forker, request, (nowMs): boolean => {
      if (fstatSync(this.#outputFile).size > request.limits.outputBytes) return true;
      if (nowMs < nextScratchCheckMs) return false;
      nextScratchCheckMs = nowMs + SCRATCH_CHECK_INTERVAL_MS;
      const limitBytes = scratchLimitBytes(request.limits);
      return scratchSizeBytes(this.#scratchFolder, limitBytes) > limitBytes;
    });
    forker.start(request.args ?? [], streams);
    return run;
  }

  /** Null if the program never started; the next `readyForker` then mends that. */
  finish(forker: Forker, request: RunRequest, figures: RunFigures | null): Execution | null {
    this.host.waiters.assertOpen();
    const ending = figures?.ending;
    // A program that hung or forked too much may have stopped or killed its parked siblings.
    if (
      ending === undefined ||
      (ending.kind === 'stopped' && (ending.limit === 'wall' || ending.limit === 'processes'))
    ) {
      this.#discard(forker.setup.kind);
    }
    if (figures === null) return null;
    this.#stderrPipe.drain();
    const stderr = this.#stderr.toString();
    if (ending?.kind === 'exited' && ending.code >= 126 && stderr.search(SHELL_COMPLAINT) === 0)
      throw this.startError();
    const headBytes = readSync(this.#outputFile, outputBuffer, 0, outputBuffer.length, 0);
    const isSmall = headBytes <= SMALL_OUTPUT_BYTES;
    const output: Content = isSmall
      ? { kind: 'bytes', bytes: Buffer.from(outputBuffer.subarray(0, headBytes)) }
      : { kind: 'file', path: `/proc/${process.pid}/fd/${this.#outputFile}` };
    return {
      ending: figures.ending,
      cpuMs: figures.cpuMs,
      wallMs: figures.wallMs,
      peakBytes: figures.peakBytes,
      warm: forker.setup.kind.isWarm,
      output,
      outputBytes: isSmall ? headBytes : fstatSync(this.#outputFile).size,
      stderr,
      collected: collectFiles(this.#scratchFolder, request.collect),
    };
  }

  close(): void {
    for (const kind of this.#forkers.keys()) this.#discard(kind);
    this.#stderrPipe.close();
    libc.close(this.#scratchDescriptor);
    libc.close(this.#inputFile);
    libc.close(this.#outputFile);
    removeFolder(this.#scratchFolder);
  }
}
