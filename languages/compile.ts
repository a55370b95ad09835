import { cpSync, mkdirSync, mkdtempSync } from 'node:fs';
import { join } from 'node:path';
import { hashParts } from '../cache/hash.ts';
import { removeFolder } from '../execution/scratch.ts';
import { readContentHead } from '../model/content.ts';
import { UserError } from '../model/error.ts';
import { describeEnding, type Execution, exitedCleanly } from '../model/execution.ts';
import { displayPath } from '../model/locations.ts';
import { version } from '../package.json';
import { type BuildContext, type CompileError, programOf, type Runtime } from './job.ts';
import { hashOfSources, originsOf, type SourceFile, type Sources } from './sources.ts';
import { withOwnNames, writeSources } from './stage.ts';

const MESSAGE_BYTES = 8192;

export const BINARY_NAME: string = process.platform === 'win32' ? 'program.exe' : 'program';

export interface CompilerCall extends Runtime {
  readonly words: readonly string[];
  readonly writablePaths?: readonly string[];
}

/** A private place in which one program is built. */
export interface Workshop {
  /** The copy of the program's own folder, in which compilers start. */
  readonly ownFolder: string;
  /** What is left here is cached. */
  readonly outputFolder: string;
  /** Resolves to what it said if it failed, else to null. */
  run(call: CompilerCall): Promise<string | null>;
}

export interface CompilePlan {
  /** All that the result depends on, beside the sources. */
  readonly keyParts: readonly string[];
  /** Whether the copy of the sources is part of the result. */
  readonly keepsSources?: boolean;
  readonly bytesOf?: (file: SourceFile) => Uint8Array;
  /** Resolves to a compile error's message, or to null. */
  readonly make: (workshop: Workshop) => Promise<string | null>;
}

export interface Compiled {
  readonly kind: 'compiled';
  readonly folder: string;
  readonly contentHash: string;
  readonly wasCached: boolean;
}

function complaintOf(execution: Execution): string | null {
  const { ending, stderr, output } = execution;
  if (exitedCleanly(ending)) return null;
  const said = `${stderr}${new TextDecoder().decode(readContentHead(output, MESSAGE_BYTES))}`.trim();
  const how = ending.kind === 'exited' && said !== '' ? '' : `The compiler ${describeEnding(ending)}.`;
  return `${how}\n${said}`.trim();
}

export function compileError(sources: Sources, message: string): CompileError {
  const refusals = [...sources.refusedPaths].map(
    (path): string =>
      `${displayPath(path)} is kept from this program. If it is no secret, pass it to --allow-read.`,
  );
  return {
    kind: 'compile-error',
    message: [message, ...refusals].join('\n'),
    sourcePaths: originsOf(sources),
  };
}

/** The cached result of a plan. Compilers see a copy of the sources, and never write to the cache themselves. */
export async function compile(
  context: BuildContext,
  sources: Sources,
  plan: CompilePlan,
): Promise<Compiled | CompileError> {
  const { cache, launcher, name } = context;
  const contentHash = hashParts(version, String(launcher.confines), hashOfSources(sources), ...plan.keyParts);
  const found = cache.find('builds', contentHash);
  if (found !== null) return { kind: 'compiled', folder: found, contentHash, wasCached: true };

  const place = mkdtempSync(join(context.workFolder, 'build-'));
  try {
    const outputFolder = join(place, 'output');
    mkdirSync(outputFolder);
    const ownFolder = writeSources(
      sources,
      plan.keepsSources ? outputFolder : join(place, 'source'),
      plan.bytesOf,
    );
    const run = ({ writablePaths = [], ...call }: CompilerCall): Promise<string | null> => {
      context.settings.emit({ type: 'activity', text: `Compiling ${name}` });
      const compiler = programOf(context, {
        ...call,
        name: `the compiler of ${name}`,
        readablePaths: [place, ...writablePaths, ...call.readablePaths],
        workingFolder: ownFolder,
        sourcePaths: [],
      });
      const access = { ...compiler.access, writablePaths: [place, ...writablePaths] };
      return context.runCompiler({ ...compiler, access }, complaintOf);
    };
    const complaint = await plan.make({ ownFolder, outputFolder, run });
    if (complaint !== null && /^(?!.*(#error|\|)).*: no space left on device/im.test(complaint)) {
      throw new UserError(
        `The disk filled up while ${name} was compiled.`,
        'Free some space and run the command again.',
      );
    }
    if (complaint !== null) return compileError(sources, withOwnNames(complaint, sources, ownFolder));
    const folder = await cache.store('builds', contentHash, async (entry): Promise<void> => {
      // A link that a build script made stays a link, so that the harness reads nothing on the script's behalf.
      cpSync(outputFolder, entry, { recursive: true, verbatimSymlinks: true });
    });
    return { kind: 'compiled', folder, contentHash, wasCached: false };
  } finally {
    removeFolder(place);
  }
}
