import { createServer, type AddressInfo } from 'node:net';
import { once } from 'node:events';
import { forgetExpiredSessions } from './accounts/sessions';
import { behaviours, endpoints, formRoutes } from './api';
import { forgetOldAttempts } from './attempts';
import { connect, type Database, type DatabaseLocation } from './database/connection';
import { loadDeployments } from './deployments';
import { bucketFrom } from './files/cos';
import { fileService, type FileService } from './files/service';
import { forgetLooseUploads } from './files/uploads';
import { buildApp } from './http/app';
import { forgetOldRequests } from './http/once';
import { OperatorError } from './operatorError';
import { setUp, type ReadySite } from './setUp';

export interface ServerOptions extends DatabaseLocation {
  readonly port: number;
  readonly host: string;
  /** The operator's file of deployments. */
  readonly deployments?: string;
  readonly demo?: boolean;
  /** The addresses of the proxies whose `X-Forwarded-For` is believed, separated by commas. */
  readonly trustProxy?: string;
}

export interface RunningServer extends Omit<ReadySite, 'key' | 'fileSecret'> {
  readonly port: number;
  readonly db: Database;
  stop(): Promise<void>;
}

const SWEEP_EVERY_MS = 3_600_000;

/** Tried before anything is set up: a start that failed later would take the first password with it. */
async function checkAddress({ port, host }: ServerOptions): Promise<void> {
  const probe = createServer().listen(port, host);
  try {
    await once(probe, 'listening');
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    throw new OperatorError(
      code === 'EADDRINUSE'
        ? `Port ${port} is in use. Stop what is using it, or give another --port.`
        : `Cannot listen on ${host}:${port}: ${message}`,
    );
  }
  await once(probe.close(), 'close');
}

async function sweep(db: Database, files: FileService): Promise<void> {
  await forgetExpiredSessions(db);
  await forgetOldAttempts(db);
  await forgetOldRequests(db);
  await forgetLooseUploads(db, files);
}

export async function startServer(options: ServerOptions): Promise<RunningServer> {
  const deployments = await loadDeployments(options.deployments);
  const bucket = bucketFrom(process.env);
  await checkAddress(options);
  const connection = await connect(options);
  try {
    const { db } = connection;
    const { key, fileSecret, ...site } = await setUp(db, options.demo ?? false);
    const files = fileService(options.data, fileSecret, bucket);
    const services = { db, key, deployments, behaviours, files };
    const app = await buildApp(services, endpoints, formRoutes, options.trustProxy);
    await app.listen({ port: options.port, host: options.host });
    const sweeper = setInterval(() => {
      sweep(db, files).catch(() =>
        app.log.warn('Expired rows could not be swept; the next sweep will'),
      );
    }, SWEEP_EVERY_MS);
    return {
      ...site,
      db,
      port: (app.server.address() as AddressInfo).port,
      async stop(): Promise<void> {
        clearInterval(sweeper);
        await app.close();
        await connection.close();
      },
    };
  } catch (error) {
    await connection.close();
    throw error;
  }
}
