import { quote } from 'shlex';
import type { Resident } from '../../model/program.ts';
import { SHELL_JOB_PATH } from '../supervision/start-error.ts';

/**
 * A forker is a small resident process that forks programs. The harness cannot fork them itself, because a child's
 * peak memory starts at the size of its parent.
 *
 * For each number N on COMMANDS, the forker forks a batch of N children through an intermediate process that then
 * exits. The harness so becomes their parent, and `wait4` gives it their true time and memory. The children are
 * "parked": they wait to read from GATE. One byte there releases one of them, which runs the command in JOB.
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

const PARK = `read -r _ <&3 && . ${SHELL_JOB_PATH}`;

/**
 * A batch is one pipeline, since a background job would ignore SIGINT and SIGQUIT for good. The intermediate process
 * would wait for its pipeline, so the last child reports them all and ends it, with a signal that shells keep quiet about.
 */
const SHELL_LOOP = `
judgekit_report() {
  read -r judgekit_pids <"/proc/$1/task/$1/children"
  printf 'parked %s\\n' $judgekit_pids >&4
  kill -s PIPE "$1"
}
while read -r judgekit_count <&5; do
  (
    for judgekit_task in /proc/self/task/*; do :; done
    judgekit_index=0 judgekit_batch=
    while [ $((judgekit_index + 1)) -lt $judgekit_count ]; do
      judgekit_batch="$judgekit_batch { judgekit_index=$judgekit_index; ${PARK}; } |"
      judgekit_index=$((judgekit_index + 1))
    done
    eval "$judgekit_batch { judgekit_report \${judgekit_task##*/}; ${PARK}; }"
  )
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
export function fastForker({ words }: Resident): ForkerKind {
  return {
    isWarm: true,
    script: `exec "$@" <${FILE_STREAMS.input} >${FILE_STREAMS.output}`,
    args: words,
    job: (args, { input, output }): string => [input, output, ...args].join('\0'),
  };
}
