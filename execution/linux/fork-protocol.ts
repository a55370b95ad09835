import { quote } from 'shlex';
import type { FastStart } from '../../model/program.ts';
import { SHELL_NAME } from './spawn.ts';

/**
 * A forker is a small resident process that forks programs, because a child's peak memory starts at its
 * parent's size. For each number N on COMMANDS it forks N children through a go-between that then exits, so
 * that the harness adopts them and `wait4` gives their true figures. The children park on GATE. One byte there
 * lets one of them through, and it runs what JOB holds.
 *
 * Lines on STATUS:
 *   parked PID       the next child of this batch
 *   ready            the batch is complete and adopted
 *   started INDEX    this child of the batch has passed the gate and opened its streams
 *   loaded MS PAGES  (warm) what loading cost in CPU time, and in pages mapped from files
 *   mapped PAGES     (warm) the child's own pages mapped from files, at its end
 *
 * Descriptors: 0 and 7 input, 1 and 8 output, 2 stderr, 3 GATE, 4 STATUS, 5 COMMANDS, 6 JOB.
 */

/** Paths of the program's standard streams. */
export interface StreamPaths {
  readonly input: string;
  readonly output: string;
}

/** Opening the forker's own streams again gives each run fresh offsets, and truncates the output. */
export const FILE_STREAMS: StreamPaths = { input: '/proc/self/fd/7', output: '/proc/self/fd/8' };

/** How one kind of forker is started and told what to run. */
export interface ForkerKind {
  readonly isWarm: boolean;
  /** Shell text. */
  readonly script: string;
  readonly args: readonly string[];
  job(args: readonly string[], streams: StreamPaths): string;
}

/** Runs first in every forker. It waits until the harness has set its limits. `$1` is the working folder. */
export const PRELUDE = `exec 7<&0 8>&1; read -r _ <&5 && cd -- "$1" || exit; shift; unset OLDPWD\n`;

const JOB_PATH = '/proc/self/fd/6';

/** How a shell's own complaint begins: dash gives its `$0`, and bash the file that it is reading. */
export const SHELL_COMPLAINT = new RegExp(`^(${SHELL_NAME}|${JOB_PATH}): ((line )?\\d+: )?(exec: )?`, 'gm');

const SHELL_LOOP = `
while read -r judgekit_count <&5; do
  (
    judgekit_index=0
    while [ $judgekit_index -lt $judgekit_count ]; do
      { read -r _ <&3 && . ${JOB_PATH}; } &
      echo "parked $!"
      judgekit_index=$((judgekit_index + 1))
    done
  ) >&4
  echo ready >&4
done`;

/** Starts any program afresh. The only place where words become shell text. */
export function shellForker(words: readonly string[]): ForkerKind {
  return {
    isWarm: false,
    script: SHELL_LOOP,
    args: words,
    job: (args, { input, output }): string =>
      `exec <${quote(input)} >${quote(output)}; echo "started $judgekit_index" >&4; ` +
      `exec "$@" ${args.map(quote).join(' ')} 3<&- 4>&- 5<&- 6<&- 7<&- 8>&-\n`,
  };
}

/** Starts a program through the resident process that its language offers. */
export function fastForker({ words }: FastStart): ForkerKind {
  return {
    isWarm: true,
    // A shell's background job, which is what a cold start is, has these signals ignored.
    script: `trap '' INT QUIT; exec "$@" <${FILE_STREAMS.input} >${FILE_STREAMS.output}`,
    args: words,
    job: (args, { input, output }): string => [input, output, ...args].join('\0'),
  };
}
