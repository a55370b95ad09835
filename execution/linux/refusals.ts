import type { Ending } from '../../model/execution.ts';
import { isWithin } from '../../model/locations.ts';
import type { Access } from '../../model/program.ts';
import type { Broker } from './broker.ts';
import { ABI_WITH, landlockAbi } from './landlock.ts';

export const SEMAPHORE_REFUSAL = /SemLock\(|shm_open\(|denied: '\/dev\/shm\//;

const DENIAL = /permission denied|AccessDenied/i;
// Python's traceback when `multiprocessing` cannot make its Unix socket. A network socket is made elsewhere.
const UNIX_SOCKET_REFUSAL =
  /socket\.socket\((getattr\(socket, family\)|socket\.AF_UNIX)\).*\n(.*\n){1,4}PermissionError/;
const TEMPORARY_FILE = /(?<![\w./-])(\/var)?\/tmp\/[\w.-]+(?![\w./-])/;

/** The file directly in the system's temporary folder that was denied, unless it is one of the problem's secrets. */
function findDeniedTemporaryFile(stderr: string, { hiddenPaths }: Access): string | undefined {
  return stderr
    .split('\n')
    .flatMap((line) => (DENIAL.test(line) ? (TEMPORARY_FILE.exec(line)?.[0] ?? []) : []))
    .find((path) => !hiddenPaths.some((hidden) => isWithin(path, hidden) || isWithin(hidden, path)));
}

/**
 * Names something honest that a confined program asked for and could not be given. Reading others' files and using the
 * network are not among these. A program can forge the signs, so they must never lead to a pass.
 */
export function findRefusal(
  ending: Ending,
  stderr: string,
  access: Access,
  broker: Broker | null,
): string | undefined {
  if (broker?.refusal) return broker.refusal;
  if (broker === null && ending.kind === 'signalled' && ending.signal === 'SIGSYS') return 'tmpfile()';
  if (stderr.includes('Invalid cross-device link') && landlockAbi() < ABI_WITH.refer)
    return 'a move or link between folders';
  if (!DENIAL.test(stderr)) return undefined;

  if (SEMAPHORE_REFUSAL.test(stderr)) return '/dev/shm';
  if (stderr.includes('/multiprocessing/') && UNIX_SOCKET_REFUSAL.test(stderr)) return 'a Unix socket';
  return findDeniedTemporaryFile(stderr, access);
}
