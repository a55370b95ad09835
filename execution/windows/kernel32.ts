import koffi from 'koffi';

/** A handle of the system. Zero is none. */
export type Handle = number;

// Structures are passed as bytes, in their layout on 64-bit Windows.
type Pointer = ArrayBufferView | null;

const library = koffi.load('kernel32.dll');

function bind<Args extends unknown[]>(prototype: string): (...args: Args) => number {
  return library.func(prototype);
}

export const kernel32 = {
  CloseHandle: bind<[Handle]>('int CloseHandle(intptr)'),
  CreateJobObjectW: bind<[null, null]>('intptr CreateJobObjectW(void *, void *)'),
  CreateNamedPipeW: bind<[string, number, number, number, number, number, number, null]>(
    'intptr CreateNamedPipeW(str16, uint32, uint32, uint32, uint32, uint32, uint32, void *)',
  ),
  CreateProcessW: bind<[string, Pointer, null, null, number, number, Pointer, string, Pointer, Pointer]>(
    'int CreateProcessW(str16, void *, void *, void *, int, uint32, void *, str16, void *, void *)',
  ),
  DeleteProcThreadAttributeList: bind<[Pointer]>('void DeleteProcThreadAttributeList(void *)'),
  DuplicateHandle: bind<[Handle, Handle, Handle, Pointer, number, number, number]>(
    'int DuplicateHandle(intptr, intptr, intptr, void *, uint32, int, uint32)',
  ),
  FormatMessageW: bind<[number, null, number, number, Pointer, number, null]>(
    'uint32 FormatMessageW(uint32, void *, uint32, uint32, void *, uint32, void *)',
  ),
  GetCurrentProcess: bind<[]>('intptr GetCurrentProcess()'),
  GetExitCodeProcess: bind<[Handle, Pointer]>('int GetExitCodeProcess(intptr, void *)'),
  GetLastError: bind<[]>('uint32 GetLastError()'),
  GetThreadTimes: bind<[Handle, Pointer, Pointer, Pointer, Pointer]>(
    'int GetThreadTimes(intptr, void *, void *, void *, void *)',
  ),
  InitializeProcThreadAttributeList: bind<[Pointer, number, number, Pointer]>(
    'int InitializeProcThreadAttributeList(void *, uint32, uint32, void *)',
  ),
  IsProcessInJob: bind<[Handle, Handle, Pointer]>('int IsProcessInJob(intptr, intptr, void *)'),
  K32GetProcessMemoryInfo: bind<[Handle, Pointer, number]>(
    'int K32GetProcessMemoryInfo(intptr, void *, uint32)',
  ),
  OpenProcess: bind<[number, number, number]>('intptr OpenProcess(uint32, int, uint32)'),
  QueryInformationJobObject: bind<[Handle, number, Pointer, number, null]>(
    'int QueryInformationJobObject(intptr, int, void *, uint32, void *)',
  ),
  ResumeThread: bind<[Handle]>('int ResumeThread(intptr)'),
  SetErrorMode: bind<[number]>('uint32 SetErrorMode(uint32)'),
  SetInformationJobObject: bind<[Handle, number, Pointer, number]>(
    'int SetInformationJobObject(intptr, int, void *, uint32)',
  ),
  TerminateJobObject: bind<[Handle, number]>('int TerminateJobObject(intptr, uint32)'),
  TerminateProcess: bind<[Handle, number]>('int TerminateProcess(intptr, uint32)'),
  UpdateProcThreadAttribute: bind<[Pointer, number, number, Pointer, number, null, null]>(
    'int UpdateProcThreadAttribute(void *, uint32, uintptr, void *, size_t, void *, void *)',
  ),
  WaitForSingleObject: bind<[Handle, number]>('uint32 WaitForSingleObject(intptr, uint32)'),
};

/** The handle behind one of Node's file descriptors. Only Node's own C runtime knows it. */
export const findFileHandle: (descriptor: number) => Handle = koffi
  .load(null)
  .func('intptr uv_get_osfhandle(int)');

const FORMAT_MESSAGE_FROM_SYSTEM = 0x1000;
const FORMAT_MESSAGE_IGNORE_INSERTS = 0x200;
const WAIT_OBJECT_0 = 0;

/** Windows' own words for why the latest call failed. */
export function describeLastError(): string {
  const code = kernel32.GetLastError();
  const text = Buffer.alloc(2048);
  const flags = FORMAT_MESSAGE_FROM_SYSTEM | FORMAT_MESSAGE_IGNORE_INSERTS;
  const length = kernel32.FormatMessageW(flags, null, code, 0, text, text.length / 2, null);
  return `${text
    .toString('utf16le', 0, 2 * length)
    .replaceAll('%1', 'It')
    .trim()} (Windows error ${code})`;
}

/** For a call that gives zero when it fails. */
export function checkCall(name: keyof typeof kernel32, result: number): number {
  if (result === 0) throw new Error(`${name} failed: ${describeLastError()}`);
  return result;
}

export function hasEnded(process: Handle, patienceMs = 0): boolean {
  return kernel32.WaitForSingleObject(process, patienceMs) === WAIT_OBJECT_0;
}
