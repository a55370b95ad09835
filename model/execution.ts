import type { Content } from './content.ts';

export type EnforcedLimit = 'cpu' | 'wall' | 'memory' | 'output' | 'processes';

export type Ending =
  | { readonly kind: 'exited'; readonly code: number }
  | { readonly kind: 'signalled'; readonly signal: string }
  | { readonly kind: 'stopped'; readonly limit: EnforcedLimit };

/** What was not measured is null. */
export interface Usage {
  readonly cpuMs: number | null;
  readonly wallMs: number;
  readonly peakBytes: number | null;
}

/** What happened in one run. It holds no verdict: that is decided from it later. */
export interface Execution extends Usage {
  readonly ending: Ending;
  /** Whether it had a fast start. Its figures then include an estimate of the skipped start-up, and its memory may be null. */
  readonly warm: boolean;
  /** How much of its times is a start-up that a fork skipped. */
  readonly skippedMs?: number;
  /** A large output is a file, which lasts until the same slot runs the same program again. */
  readonly output: Content;
  readonly outputBytes: number;
  /** The start and the end of its standard error. */
  readonly stderr: string;
  readonly stderrBytes: number;
  /** Something honest that it asked for, and that confinement could not allow. */
  readonly refusal?: string;
  /** The files that the request asked for and the program left. They last as `output` does. */
  readonly collected: Readonly<Record<string, Content>>;
}

/** "exited with code 3", "was killed by SIGSEGV". */
export function describeEnding(ending: Ending): string {
  switch (ending.kind) {
    case 'exited':
      return `exited with code ${ending.code}`;
    case 'signalled':
      return `was killed by ${ending.signal}`;
    case 'stopped':
      return `was stopped at the ${LIMIT_NAMES[ending.limit]} limit`;
  }
}

const LIMIT_NAMES: Readonly<Record<EnforcedLimit, string>> = {
  cpu: 'time',
  wall: 'wall time',
  memory: 'memory',
  output: 'output',
  processes: 'process',
};

export function exitedCleanly(ending: Ending): boolean {
  return ending.kind === 'exited' && ending.code === 0;
}

export function ranOutOfTime(ending: Ending): boolean {
  return ending.kind === 'stopped' && (ending.limit === 'cpu' || ending.limit === 'wall');
}
