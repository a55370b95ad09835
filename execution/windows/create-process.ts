import koffi from 'koffi';
import type { ProcessRequest } from '../driver.ts';
import { buildCommand, buildEnvironmentBlock } from './command-line.ts';
import { checkCall, describeLastError, type Handle, kernel32 } from './kernel32.ts';

const CREATE_SUSPENDED = 0x4;
// Ctrl-C then reaches the harness alone, and is never taken for a crash.
const CREATE_NEW_PROCESS_GROUP = 0x200;
const CREATE_UNICODE_ENVIRONMENT = 0x400;
const EXTENDED_STARTUPINFO_PRESENT = 0x80000;
const CREATION_FLAGS =
  CREATE_SUSPENDED | CREATE_NEW_PROCESS_GROUP | CREATE_UNICODE_ENVIRONMENT | EXTENDED_STARTUPINFO_PRESENT;

// Where the harness has no console, the one that the program gets stays hidden.
const STARTF_USESHOWWINDOW = 0x1;
const STARTF_USESTDHANDLES = 0x100;
const PROC_THREAD_ATTRIBUTE_HANDLE_LIST = 0x20002;
const PROC_THREAD_ATTRIBUTE_JOB_LIST = 0x2000d;

const STARTUPINFOEXW = { bytes: 112, cb: 0, dwFlags: 60, hStdInput: 80, lpAttributeList: 104 };
const PROCESS_INFORMATION = { bytes: 24, hProcess: 0, hThread: 8, dwProcessId: 16 };

export interface SuspendedProcess {
  readonly pid: number;
  readonly process: Handle;
  readonly mainThread: Handle;
}

/** The list only points to the values, so they are kept behind it in the same buffer, and last as long. */
function buildAttributeList(attributes: readonly (readonly [number, readonly Handle[]])[]): Buffer {
  const size = new BigUint64Array(1);
  kernel32.InitializeProcThreadAttributeList(null, attributes.length, 0, size);
  let offset = 8 * Math.ceil(Number(size[0]) / 8);
  const list = Buffer.alloc(offset + 8 * attributes.flatMap(([, handles]) => handles).length);
  checkCall(
    'InitializeProcThreadAttributeList',
    kernel32.InitializeProcThreadAttributeList(list, attributes.length, 0, size),
  );

  for (const [key, handles] of attributes) {
    const value = new BigInt64Array(list.buffer, offset, handles.length);
    value.set(handles.map(BigInt));
    checkCall(
      'UpdateProcThreadAttribute',
      kernel32.UpdateProcThreadAttribute(list, 0, key, value, value.byteLength, null, null),
    );
    offset += value.byteLength;
  }

  return list;
}

function buildStartupInfo(streams: readonly Handle[], attributeList: Buffer): Buffer {
  const info = Buffer.alloc(STARTUPINFOEXW.bytes);
  info.writeUInt32LE(STARTUPINFOEXW.bytes, STARTUPINFOEXW.cb);
  info.writeUInt32LE(STARTF_USESHOWWINDOW | STARTF_USESTDHANDLES, STARTUPINFOEXW.dwFlags);
  new BigInt64Array(info.buffer, STARTUPINFOEXW.hStdInput).set(streams.map(BigInt));
  info.writeBigUInt64LE(koffi.address(attributeList), STARTUPINFOEXW.lpAttributeList);
  return info;
}

/**
 * Makes a process that inherits its three streams and no other handle. It is born in the job, since a harness that was
 * killed before a separate call could put it there would leave it behind.
 */
export function createProcess(
  request: ProcessRequest,
  streams: readonly Handle[],
  job: Handle,
): SuspendedProcess | { readonly startFailure: string } {
  const command = buildCommand(request);
  if ('startFailure' in command) return command;

  const attributeList = buildAttributeList([
    [PROC_THREAD_ATTRIBUTE_HANDLE_LIST, streams],
    [PROC_THREAD_ATTRIBUTE_JOB_LIST, [job]],
  ]);
  const created = Buffer.alloc(PROCESS_INFORMATION.bytes);
  const succeeded = kernel32.CreateProcessW(
    command.executablePath,
    Buffer.from(`${command.line}\0`, 'utf16le'),
    null,
    null,
    1,
    CREATION_FLAGS,
    buildEnvironmentBlock(request.environment),
    request.workingFolder,
    buildStartupInfo(streams, attributeList),
    created,
  );
  const startFailure = succeeded ? null : describeLastError();
  kernel32.DeleteProcThreadAttributeList(attributeList);
  if (startFailure !== null) return { startFailure };

  return {
    pid: created.readUInt32LE(PROCESS_INFORMATION.dwProcessId),
    process: Number(created.readBigInt64LE(PROCESS_INFORMATION.hProcess)),
    mainThread: Number(created.readBigInt64LE(PROCESS_INFORMATION.hThread)),
  };
}
