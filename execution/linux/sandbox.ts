import { existsSync, fstatSync, mkdirSync, mkdtempSync, openSync } from 'node:fs';
import { type Content, textContent } from '../../model/content.ts';
import type { UserError } from '../../model/error.ts';
import type { Execution } from '../../model/execution.ts';
import { type Limits, wallLimitMs } from '../../model/limits.ts';
import type { Program, Resident } from '../../model/program.ts';
import { BoundedText } from '../bounded-text.ts';
import { fileLimitBytes, stackLimitBytes } from '../bounds.ts';
import { buildEnvironment } from '../environment.ts';
import type { RunRequest } from '../launcher.ts';
import { removeFolder } from '../remove-folder.ts';
import { collectFiles, listArgs, prepareScratch, SMALL_OUTPUT_BYTES } from '../scratch.ts';
import { createOutputCheck, isScratchOverfull } from '../supervision/output-limit.ts';
import { createStartError, hasFailedToStart } from '../supervision/start-error.ts';
import { checked } from '../unix/ffi.ts';
import type { Broker } from './broker.ts';
import { createMemoryFile, fillFile, Inbox, isEmptyFolder } from './descriptors.ts';
import { FILE_STREAMS, type ForkerKind, fastForker, type StreamPaths, shellForker } from './fork-protocol.ts';
import { Forker } from './forker.ts';
import type { Host } from './host.ts';
import type { Grant } from './landlock.ts';
import { libc } from './libc.ts';
import { findRefusal } from './refusals.ts';
import { Reuser } from './reuser.ts';
import type { ShellSetup } from './shell.ts';
import { FORKER_PATIENCE_MS, type RunFigures, SupervisedRun } from './supervised-run.ts';

const NO_INPUT = textContent('');
const outputBuffer = Buffer.allocUnsafeSlow(SMALL_OUTPUT_BYTES + 1);

/** Descriptors that the program gets in place of the sandbox's own, for a run whose streams pass through. */
export interface SandboxStreams {
  readonly input: number | undefined;
  readonly output: number;
  readonly stderr: number | undefined;
  readonly terminalPath: string | undefined;
  readonly onStderr: (chunk: Buffer) => void;
}

export interface SandboxOptions {
  /** The folder with the pipes of interactive runs. Null if the program takes part in none. */
  readonly pipeFolder: string | null;
  readonly usesSemaphores: boolean;
  readonly streams?: SandboxStreams;
}

/** All that one slot keeps for one program: its scratch folder, its streams, and a forker for each kind of start. */
export class Sandbox {
  readonly #scratchFolder: string;
  readonly #scratchDescriptor: number;
  readonly #inputFile = createMemoryFile();
  readonly #outputFile = createMemoryFile();
  readonly #stderrPipe = new Inbox((chunk): void => {
    this.recordStderr(chunk);
    this.options.streams?.onStderr(chunk);
  });
  readonly #forkers = new Map<ForkerKind, Forker>();
  readonly #coldKind: ForkerKind;
  /** Null for a resident that has failed. */
  readonly #warmKinds = new Map<Resident, ForkerKind | null>();
  #reuser: Reuser | null = null;
  #stderr = new BoundedText();

  constructor(
    private readonly host: Host,
    private readonly program: Program,
    readonly options: SandboxOptions,
  ) {
    this.#scratchFolder = mkdtempSync(`${host.workFolder}/scratch-`);
    this.#scratchDescriptor = openSync(this.#scratchFolder, 'r');
    this.#coldKind = shellForker(program.words);
    this.#stderrPipe.follow();
  }

  recordStderr(chunk: Buffer): void {
    this.#stderr.append(chunk);
  }

  #chooseKind({ resident }: RunRequest): ForkerKind {
    if (resident === undefined || resident.reuse !== undefined) return this.#coldKind;
    if (!this.#warmKinds.has(resident)) this.#warmKinds.set(resident, fastForker(resident));
    return this.#warmKinds.get(resident) ?? this.#coldKind;
  }

  #openForker(kind: ForkerKind, { limits, resident }: RunRequest): Forker {
    const stackBytes = stackLimitBytes(limits);
    const fileBytes = fileLimitBytes(limits);
    const existing = this.#forkers.get(kind);
    if (existing?.setup.stackBytes === stackBytes && existing.setup.fileBytes === fileBytes) return existing;
    this.#discard(kind);

    const forker = new Forker(this.host, this.#describeSetup(kind, limits, resident));
    this.#forkers.set(kind, forker);
    return forker;
  }

  #describeSetup(kind: ForkerKind, limits: Limits, resident?: Resident): ShellSetup {
    const { pipeFolder, usesSemaphores, streams } = this.options;
    const grants: Grant[] = pipeFolder === null ? [] : [{ path: pipeFolder, right: 'use' }];
    if (streams?.terminalPath) grants.push({ path: streams.terminalPath, right: 'use' });
    const ownPaths = kind.isWarm ? (resident?.readablePaths ?? []) : [];
    const access = {
      ...this.program.access,
      readablePaths: [...this.program.access.readablePaths, ...ownPaths],
    };
    return {
      kind,
      workingFolder: this.program.workingFolder ?? this.#scratchFolder,
      environment: buildEnvironment(this.program, this.#scratchFolder, this.host.filtersEnvironment),
      permissions: { access, grants, usesSemaphores, scratchFolder: this.#scratchFolder },
      standardStreams: [
        streams?.input ?? this.#inputFile,
        streams?.output ?? this.#outputFile,
        streams?.stderr ?? this.#stderrPipe.writeEnd,
      ],
      stackBytes: stackLimitBytes(limits),
      fileBytes: fileLimitBytes(limits),
    };
  }

  #discard(kind: ForkerKind): void {
    this.#forkers.get(kind)?.close();
    this.#forkers.delete(kind);
  }

  /** An unconfined program can remove its scratch folder, which is also the working folder of its residents. */
  #restoreScratch(): void {
    if (this.host.confinement !== null || existsSync(this.#scratchFolder)) return;

    for (const kind of this.#forkers.keys()) this.#discard(kind);
    this.#reuser?.close();
    mkdirSync(this.#scratchFolder);
  }

  /** Runs a case inside the request's resident. Null if it must start plainly. */
  async runReused(request: RunRequest): Promise<Execution | null> {
    const { resident, limits } = request;
    if (resident?.reuse === undefined) return null;
    const { reuse } = resident;

    this.#restoreScratch();
    this.#reuser ??= new Reuser(this.host);
    const figures = await this.#reuser.run(request, resident, reuse, {
      describeSetup: (): ShellSetup => this.#describeSetup(fastForker(resident), limits, resident),
      prepare: () => {
        // What an earlier try wrote must not be taken for this one's.
        this.#stderrPipe.drain();
        return this.#prepareCase(request);
      },
    });

    this.host.waiters.assertOpen();
    if (figures !== null) return this.#gather(request, figures, true, null);
    // What it wrote must not be taken for the plain run's.
    this.#stderrPipe.drain();
    return null;
  }

  /** Gives a forker that has a parked child. One that an earlier program killed is replaced, once. */
  async prepareForker(request: RunRequest): Promise<Forker> {
    this.#restoreScratch();

    for (let failureCount = 0; failureCount < 2; ) {
      this.host.waiters.assertOpen();
      const kind = this.#chooseKind(request);
      const forker = this.#openForker(kind, request);
      if (forker.hasParkedChild) return forker;
      if (await forker.refill(kind.isWarm ? wallLimitMs(request.limits) : FORKER_PATIENCE_MS)) return forker;

      // A fast start that fails is given up, and the program starts cold from now on.
      this.#discard(kind);
      if (kind.isWarm && request.resident) this.#warmKinds.set(request.resident, null);
      else failureCount++;
    }

    throw this.createStartError();
  }

  createStartError(): UserError {
    this.#stderrPipe.drain();
    return createStartError(
      this.program,
      this.#stderr.toString(),
      'Check that it runs by itself, and that neither TMPDIR nor the cache is on a noexec mount. Then run `judgekit doctor`, or try --no-confine.',
    );
  }

  /** Sets out the scratch folder and the input. Gives the check of what the program writes. */
  #prepareCase(request: RunRequest): (nowMs: number) => boolean {
    this.host.waiters.assertOpen();
    if (request.files || request.folders || !isEmptyFolder(this.#scratchDescriptor))
      prepareScratch(this.#scratchFolder, request);
    fillFile(this.#inputFile, request.input ?? NO_INPUT);
    this.#stderr = new BoundedText(request.keptStderrBytes);

    return createOutputCheck(this.#outputFile, this.#scratchFolder, request.limits);
  }

  start(forker: Forker, request: RunRequest, streams: StreamPaths = FILE_STREAMS): SupervisedRun {
    const run = new SupervisedRun(this.host, forker, request, this.#prepareCase(request));
    forker.start(listArgs(this.#scratchFolder, request), streams);
    return run;
  }

  /**
   * Gathers what an ended run left. Null if the program never started; its forker is then replaced at the next run.
   */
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
    return figures && this.#gather(request, figures, forker.setup.kind.isWarm, forker.shell.broker);
  }

  #gather(request: RunRequest, figures: RunFigures, warm: boolean, broker: Broker | null): Execution {
    this.#stderrPipe.drain();
    const stderr = this.#stderr.toString();
    if (hasFailedToStart(figures.ending, stderr)) throw this.createStartError();

    const headBytes = checked(libc.pread(this.#outputFile, outputBuffer, outputBuffer.length, 0), 'read');
    const isSmall = headBytes <= SMALL_OUTPUT_BYTES;
    const output: Content = isSmall
      ? { kind: 'bytes', bytes: Buffer.from(outputBuffer.subarray(0, headBytes)) }
      : { kind: 'file', path: `/proc/${process.pid}/fd/${this.#outputFile}` };

    // A program may end between two checks of its folder. Tools, which are handed files, are spared the cost of this one.
    const isOverfull =
      figures.ending.kind !== 'stopped' &&
      !request.files &&
      !isEmptyFolder(this.#scratchDescriptor) &&
      isScratchOverfull(this.#scratchFolder, request.limits);

    return {
      ending: isOverfull ? { kind: 'stopped', limit: 'output' } : figures.ending,
      cpuMs: figures.cpuMs,
      wallMs: figures.wallMs,
      peakBytes: figures.peakBytes,
      warm,
      skippedMs: figures.skippedMs,
      output,
      outputBytes: isSmall ? headBytes : fstatSync(this.#outputFile).size,
      stderr,
      stderrBytes: this.#stderr.totalBytes,
      refusal:
        this.host.confinement === null
          ? undefined
          : findRefusal(figures.ending, stderr, this.program.access, broker),
      collected: collectFiles(this.#scratchFolder, request.collect),
    };
  }

  close(): void {
    for (const kind of this.#forkers.keys()) this.#discard(kind);
    this.#reuser?.close();
    this.#stderrPipe.close();
    libc.close(this.#scratchDescriptor);
    libc.close(this.#inputFile);
    libc.close(this.#outputFile);
    removeFolder(this.#scratchFolder);
  }
}
