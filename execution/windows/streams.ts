import { connect, type Socket } from 'node:net';
import type { OpenFile } from '../driver.ts';
import { checkCall, describeLastError, findFileHandle, type Handle, kernel32 } from './kernel32.ts';

const PIPE_ACCESS_INBOUND = 1;
const PIPE_ACCESS_OUTBOUND = 2;
const FILE_FLAG_FIRST_PIPE_INSTANCE = 0x80000;
const PIPE_REJECT_REMOTE_CLIENTS = 8;
const PIPE_BYTES = 64 * 1024;
const INVALID_HANDLE_VALUE = -1;
const DUPLICATE_SAME_ACCESS = 2;

export interface StandardStream {
  /** The program's end, which can be inherited. The caller closes it once the program has its own. */
  readonly handle: Handle;
  /** Our end, if it is a pipe. */
  readonly socket: Socket | null;
}

function copyForChild(handle: Handle): Handle {
  const self = kernel32.GetCurrentProcess();
  const copy = new BigInt64Array(1);
  checkCall(
    'DuplicateHandle',
    kernel32.DuplicateHandle(self, handle, self, copy, 0, 1, DUPLICATE_SAME_ACCESS),
  );
  return Number(copy[0]);
}

/** The pipe has a name because only then can our end be asynchronous while the program's end blocks. */
export function openPipe(programRole: 'reads' | 'writes'): StandardStream & { readonly socket: Socket } {
  const name = `\\\\.\\pipe\\judgekit-${crypto.randomUUID()}`;
  const mode =
    (programRole === 'reads' ? PIPE_ACCESS_INBOUND : PIPE_ACCESS_OUTBOUND) | FILE_FLAG_FIRST_PIPE_INSTANCE;
  const pipe = kernel32.CreateNamedPipeW(
    name,
    mode,
    PIPE_REJECT_REMOTE_CLIENTS,
    1,
    PIPE_BYTES,
    PIPE_BYTES,
    0,
    null,
  );
  if (pipe === INVALID_HANDLE_VALUE) throw new Error(`CreateNamedPipeW failed: ${describeLastError()}`);

  try {
    // Node opens the pipe before `connect` returns. It fails later only as the program leaves, and then it closes.
    const socket = connect({ path: name, allowHalfOpen: programRole === 'reads' }).on(
      'error',
      (): void => undefined,
    );
    // Windows cannot close one direction of a pipe.
    if (programRole === 'reads') socket.once('finish', (): unknown => socket.destroy());
    return { handle: copyForChild(pipe), socket };
  } finally {
    kernel32.CloseHandle(pipe);
  }
}

export function openStream(end: OpenFile | 'pipe', programRole: 'reads' | 'writes'): StandardStream {
  return end === 'pipe'
    ? openPipe(programRole)
    : { handle: copyForChild(findFileHandle(end.descriptor)), socket: null };
}
