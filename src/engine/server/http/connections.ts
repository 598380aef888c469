// Below the routes: requests that never arrive whole, and connections when the server stops.
import { STATUS_CODES, type ServerResponse } from 'node:http';
import type { Socket } from 'node:net';
import type {
  ConnectionError,
  FastifyHttpOptions,
  FastifyInstance,
  RawServerDefault,
} from 'fastify';
import type { Label } from '@/config';
import { Code, type Answer } from '../../core/wire';

const MAX_HEADER_KB = 16;
const HEADER_SECONDS = 30;

type Fault = readonly [status: number, code: Code, reason: Label];

const MALFORMED: Fault = [400, Code.invalid, ['不是有效的 HTTP 请求', 'This is not valid HTTP']];

const FAULTS: Readonly<Record<string, Fault>> = {
  HPE_HEADER_OVERFLOW: [
    431,
    Code.tooLarge,
    [
      `网址和请求头合计不能超过 ${MAX_HEADER_KB} KB`,
      `The address and headers may be at most ${MAX_HEADER_KB} KB in all`,
    ],
  ],
  ERR_HTTP_REQUEST_TIMEOUT: [
    408,
    Code.invalid,
    [
      '请求未能在时限内发送完毕，请检查网络后重试',
      'The request took too long to arrive. Check the network and try again',
    ],
  ],
};

/** In both languages, since the header that chooses one may not have been read. */
function refuseConnection(this: FastifyInstance, error: ConnectionError, socket: Socket): void {
  if (socket.writable && error.code !== 'ECONNRESET') {
    const [status, code, reason] = FAULTS[error.code] ?? MALFORMED;
    const body = JSON.stringify({ code, message: reason.join(' / '), data: null } satisfies Answer);
    const head = [
      `HTTP/1.1 ${status} ${STATUS_CODES[status]}`,
      'Connection: close',
      'Content-Type: application/json; charset=utf-8',
      `Content-Length: ${Buffer.byteLength(body)}`,
    ];
    socket.write(`${head.join('\r\n')}\r\n\r\n${body}`);
    this.log.info({ code: status, ip: socket.remoteAddress }, 'connection refused');
  }
  socket.destroy();
}

export function connectionOptions(requestSeconds: number): FastifyHttpOptions<RawServerDefault> {
  const requestTimeout = requestSeconds * 1000;
  return {
    requestTimeout,
    http: {
      maxHeaderSize: MAX_HEADER_KB * 1024,
      headersTimeout: Math.min(HEADER_SECONDS * 1000, requestTimeout),
      connectionsCheckingInterval: 1000,
    },
    clientErrorHandler: refuseConnection,
    // A call that arrives on an open connection during a stop is served like those before it.
    return503OnClosing: false,
  };
}

/**
 * Ends every connection once a stopping server has answered its last call. Node ends only those
 * that are idle at the first moment, and would wait for the rest to time out.
 */
export function closeWhenAnswered(app: FastifyInstance): void {
  const underWay = new Set<ServerResponse>();
  let stopping = false;
  const closeIfDone = (): void => {
    if (stopping && underWay.size === 0) {
      app.server.closeAllConnections();
    }
  };
  app.addHook('onRequest', (_request, { raw }, done) => {
    underWay.add(raw);
    raw.once('close', () => {
      underWay.delete(raw);
      closeIfDone();
    });
    done();
  });
  app.addHook('preClose', async () => {
    stopping = true;
    for (const answer of underWay) {
      answer.shouldKeepAlive = false;
    }
    // By then the server has stopped listening, so no connection can slip in after.
    setImmediate(closeIfDone);
  });
}
