import type { IncomingMessage, ServerResponse } from 'node:http';
import { join } from 'node:path';
import { describeError, UserError } from '../../model/error.ts';
import { MEBIBYTE } from '../../model/limits.ts';
import type { ListenEvent, ReceivedEvent } from './events.ts';
import {
  type Batch,
  parseRequest,
  type ReceivedProblem,
  readBatch,
  readReceivedProblem,
} from './received.ts';
import { type SavedProblem, saveProblem } from './save.ts';
import { openListener, type Refusal, readBody } from './server.ts';
import { fillTemplate, findTemplate, type SolutionFile, templateFolder } from './template.ts';

export interface ListenOptions {
  readonly port?: number;
  readonly template?: string;
  readonly once?: boolean;
}

/** `incomplete` is a batch of which some problem was refused. */
export type ListenEnding = 'complete' | 'incomplete' | 'interrupted';

type BatchEvent = Extract<ListenEvent, { type: 'batch' }>;

/** The extension posts to all of these. It also posts to 4243, but in another format. */
const DEFAULT_PORTS: readonly number[] = [1327, 4244, 6174, 10042, 10043, 10045, 27121];
const HIGHEST_PORT = 65_535;
const TIGHT_MEMORY_BYTES = 8 * MEBIBYTE;

function listNotices(
  { isInteractive, inputPattern, samples, limits }: ReceivedProblem,
  saved: SavedProblem,
): string[] {
  if (!saved.isNew)
    return saved.hasOtherSamples
      ? ["Its samples/ differ from the judge's. To get those, rename the folder and send the problem again."]
      : [];

  return [
    isInteractive && 'It is interactive: `test` needs an interactor, and `run` lets you reply.',
    inputPattern !== null &&
      `Its input file is given as the pattern ${inputPattern}, so it is judged on stdin and stdout. "files" in judgekit.yaml changes that.`,
    samples.length === 0 && 'No samples came. Put 1.in and 1.out in its samples/.',
    (limits.memoryBytes ?? Infinity) < TIGHT_MEMORY_BYTES &&
      'Its memory limit may be less than an empty program takes here. Raise it in judgekit.yaml if so.',
  ].filter((notice) => notice !== false);
}

/** The template is read for each problem, as the user may write or edit it meanwhile. A fault in it costs no problem. */
function receiveProblem(parent: string, problem: ReceivedProblem, options: ListenOptions): ReceivedEvent {
  const notices: string[] = [];
  let solution: SolutionFile | null = null;
  try {
    const template = findTemplate(parent, options.template);
    solution = template === null ? null : fillTemplate(template, problem.javaClass);
  } catch (error) {
    notices.push(`No template was copied. ${describeError(error)}`);
  }

  const saved = saveProblem(parent, problem, solution);
  return {
    type: 'problem',
    name: problem.name,
    url: problem.url,
    folder: saved.folder,
    solution: saved.solution && join(saved.folder, saved.solution),
    new: saved.isNew,
    interactive: problem.isInteractive,
    samples: problem.samples.length,
    limits: problem.limits,
    files: problem.files,
    notices: [...notices, ...listNotices(problem, saved)],
  };
}

function receiveBody(
  parent: string,
  body: Buffer,
  options: ListenOptions,
): { outcome: ReceivedEvent | Refusal; batch: Batch | null } {
  let batch: Batch | null = null;
  try {
    const file = parseRequest(body);
    batch = readBatch(file);
    return { batch, outcome: receiveProblem(parent, readReceivedProblem(file), options) };
  } catch (error) {
    // The advice in a UserError is for a file that the user can mend, which a request is not.
    const refusal =
      error instanceof UserError
        ? { status: 400, message: error.message.split('\n')[0] ?? '' }
        : { status: 500, message: `The problem could not be saved. ${describeError(error)}` };
    return { batch, outcome: refusal };
  }
}

/** Adds a problem, or with no folder a refused one, to its batch. Returns the batch if that ends it. */
function countInBatch(
  unfinished: Map<string, BatchEvent>,
  batch: Batch | null,
  folder: string | null,
): BatchEvent | null {
  if (batch === null) return folder === null ? null : { type: 'batch', folders: [folder], refused: 0 };

  const { folders = [], refused = 0 } = unfinished.get(batch.id) ?? {};
  const event: BatchEvent =
    folder === null
      ? { type: 'batch', folders, refused: refused + 1 }
      : { type: 'batch', folders: [...folders, folder], refused };
  unfinished.set(batch.id, event);
  if (event.folders.length + event.refused < batch.size) return null;

  unfinished.delete(batch.id);
  return event.folders.length > 0 ? event : null;
}

function listStartNotices(template: string | null, port: number): string[] {
  return [
    template === null &&
      `There is no template, so folders get no solution. Save one as template.cpp or the like, here or in ${templateFolder()}.`,
    !DEFAULT_PORTS.includes(port) && `Add ${port} to the custom ports in the extension's options.`,
  ].filter((notice) => notice !== false);
}

/** Saves each problem that Competitive Companion sends below `folder`, until the signal or, with `once`, a batch ends. */
export async function runListen(
  folder: string,
  options: ListenOptions,
  emit: (event: ListenEvent) => void,
  signal: AbortSignal,
): Promise<ListenEnding> {
  if ((options.port ?? 0) > HIGHEST_PORT)
    throw new UserError(`--port: ${options.port} is not a port.`, `Name one up to ${HIGHEST_PORT}.`);
  const template = findTemplate(folder, options.template);

  let end: (ending: ListenEnding) => void;
  const ending = new Promise<ListenEnding>((resolve) => {
    end = resolve;
    signal.addEventListener('abort', () => resolve('interrupted'));
    if (signal.aborted) resolve('interrupted');
  });
  const unfinished = new Map<string, BatchEvent>();

  async function handle(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const body = await readBody(request);
    const { outcome, batch } = Buffer.isBuffer(body)
      ? receiveBody(folder, body, options)
      : { outcome: body, batch: null };
    const isRefused = 'status' in outcome;
    emit(isRefused ? { type: 'refused', ...outcome } : outcome);

    const finished = countInBatch(unfinished, batch, isRefused ? null : outcome.folder);
    if (finished !== null) emit(finished);
    if (finished !== null && options.once)
      response.once('close', () => end(finished.refused > 0 ? 'incomplete' : 'complete'));

    response.writeHead(isRefused ? outcome.status : 200, { 'Content-Type': 'text/plain; charset=utf-8' });
    response.end(isRefused ? `${outcome.message}\n` : undefined);
  }

  const { port, takenPorts, close } = await openListener(
    options.port === undefined ? DEFAULT_PORTS : [options.port],
    handle,
  );
  emit({ type: 'listening', port, takenPorts, folder, template, notices: listStartNotices(template, port) });
  return ending.finally(close);
}
