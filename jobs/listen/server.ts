import { once } from 'node:events';
import { createServer, type IncomingMessage, type RequestListener, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { errorCode, UserError } from '../../model/error.ts';
import { MEBIBYTE } from '../../model/limits.ts';
import { LARGEST_COMPANION_BYTES } from '../../problem/formats/loose/companion.ts';

export interface Refusal {
  /** An HTTP status. */
  readonly status: number;
  readonly message: string;
}

export interface Listener {
  readonly port: number;
  /** Those that were tried before it. */
  readonly takenPorts: readonly number[];
  close(): void;
}

/** The extension posts to `localhost`, which a browser may take for either. */
const [IPV4_LOOPBACK, IPV6_LOOPBACK] = ['127.0.0.1', '::1'];
const LOOPBACK_HOST = /^(localhost|127\.0\.0\.1|\[::1\])(:\d+)?$/i;
const EXTENSION_ORIGIN = /^(chrome|moz|safari-web)-extension:\/\//;
const TOO_LARGE: Refusal = {
  status: 413,
  message: `The request is larger than ${LARGEST_COMPANION_BYTES / MEBIBYTE} MB.`,
};

/** Any web page can make the browser post to this port, but the browser then names the page's origin. */
function checkHeaders({ method, headers }: IncomingMessage): Refusal | null {
  const { origin, host = '' } = headers;
  if (origin !== undefined && !EXTENSION_ORIGIN.test(origin))
    return {
      status: 403,
      message: `The request comes from a web page (${origin.slice(0, 100)}), not from the extension.`,
    };
  if (!LOOPBACK_HOST.test(host))
    return { status: 403, message: `The request is for "${host.slice(0, 100)}", not for localhost.` };
  if (method !== 'POST')
    return { status: 405, message: `The request is a ${method}, and the extension sends a POST.` };
  if (!/^application\/json\s*(;|$)/i.test(headers['content-type'] ?? ''))
    return { status: 415, message: 'The request is not of the type application/json.' };
  return Number(headers['content-length']) > LARGEST_COMPANION_BYTES ? TOO_LARGE : null;
}

/** The body of a request that the extension may have sent. The rest of a refused one is read and dropped. */
export function readBody(request: IncomingMessage): Promise<Buffer | Refusal> {
  const refusal = checkHeaders(request);
  if (refusal !== null) return Promise.resolve(refusal);

  return new Promise((resolve) => {
    const chunks: Buffer[] = [];
    let sizeBytes = 0;
    request.on('data', (chunk: Buffer): void => {
      sizeBytes += chunk.length;
      if (sizeBytes <= LARGEST_COMPANION_BYTES) chunks.push(chunk);
      else resolve(TOO_LARGE);
    });
    request.on('end', () => resolve(Buffer.concat(chunks)));
    request.on('error', () => resolve({ status: 400, message: 'The request was cut short.' }));
  });
}

async function bind(host: string, port: number, handle: RequestListener): Promise<Server> {
  const server = createServer(handle).listen(port, host);
  await once(server, 'listening');
  return server;
}

/** Null if another program has the port on either address. */
async function tryPort(
  wantedPort: number,
  handle: RequestListener,
): Promise<Omit<Listener, 'takenPorts'> | null> {
  const servers: Server[] = [];
  const close = (): void => {
    for (const server of servers) server.close().closeAllConnections();
  };

  let port = wantedPort;
  try {
    for (const host of [IPV4_LOOPBACK, IPV6_LOOPBACK]) {
      const server = await bind(host, port, handle);
      servers.push(server);
      port = (server.address() as AddressInfo).port;
    }
  } catch (error) {
    const code = errorCode(error);
    // The second address fails in other ways on a host that has no IPv6.
    if (servers.length > 0 && code !== 'EADDRINUSE') return { port, close };
    close();
    if (code === 'EADDRINUSE' || code === 'EACCES') return null;
    throw new UserError(
      `Port ${port} of ${IPV4_LOOPBACK} cannot be opened: ${code}.`,
      'Check that the loopback interface is up.',
    );
  }
  return { port, close };
}

/** Listens on loopback, at the first of these ports that is free. */
export async function openListener(ports: readonly number[], handle: RequestListener): Promise<Listener> {
  for (const [index, port] of ports.entries()) {
    const listener = await tryPort(port, handle);
    if (listener !== null) return { ...listener, takenPorts: ports.slice(0, index) };
  }

  throw new UserError(
    `${ports.length === 1 ? `Port ${ports[0]} is` : `Ports ${ports.join(', ')} are all`} taken or reserved.`,
    "End the program that listens there, or name another port with --port and in the extension's options.",
  );
}
