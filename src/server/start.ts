import { once } from 'node:events';
import { createServer, type AddressInfo } from 'node:net';
import { resolve } from 'node:path';
import type { FastifyBaseLogger } from 'fastify';
import { SYSTEM } from '@/config';
import { BackupKeeper } from '@/engine/server/backup/keeper';
import { backupJob } from '@/engine/server/backup/schedule';
import { upgrade } from '@/engine/server/backup/upgrade';
import { connect, type Database, type DatabaseLocation } from '@/engine/server/database';
import { vacuum } from '@/engine/server/database/embedded/vacuum';
import { lacksNewestUpload, openFiles, tryStorage } from '@/engine/server/files/service';
import { systemPrincipal } from '@/engine/server/gateway';
import { buildApp } from '@/engine/server/http/app';
import { Rates } from '@/engine/server/http/limits';
import { enrol, JobRunner } from '@/engine/server/jobs';
import { keepLedger } from '@/engine/server/ledger/keep';
import { rememberPlaces, shelvesToWrite } from '@/engine/server/ledger/places';
import { OperatorError } from '@/engine/server/runtime/installation';
import {
  backupPlan,
  DEFAULT_SAFEGUARDS,
  NO_SCHEDULE,
  type BackupOptions,
  type Safeguards,
} from '@/engine/server/runtime/settings';
import { notifySuperAdmins } from '@/features/system/server';
import { storePictures } from './demo/uploads';
import { loadDeployments } from './deployments';
import {
  authentication,
  behaviours,
  calls,
  endpoints,
  features,
  formRoutes,
  jobs,
} from './features';
import { setUp, type ReadySite } from './setUp';

export interface ServerOptions extends BackupOptions, DatabaseLocation, Partial<Safeguards> {
  readonly port: number;
  readonly host: string;
  /** The operator's file of deployments. */
  readonly deployments?: string;
  readonly demo?: boolean;
  /** False leaves the recurring jobs to other servers. */
  readonly jobs?: boolean;
}

export interface RunningServer extends Omit<ReadySite, 'key' | 'fileSecret'> {
  readonly port: number;
  readonly db: Database;
  readonly runner: JobRunner;
  readonly keeper: BackupKeeper;
  readonly log: FastifyBaseLogger;
  stop(): Promise<void>;
}

/** Runs before set-up: if the start failed after it, the first password would never be shown. */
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

export async function startServer(options: ServerOptions): Promise<RunningServer> {
  const deployments = await loadDeployments(options.deployments);
  const places = openFiles(options.data);
  features.forEach((feature) => feature.checkSettings?.());
  const plan = backupPlan(options);
  const database = options.databaseUrl ? 'postgres' : 'embedded';
  const allJobs = [
    ...(plan.schedule === NO_SCHEDULE ? [] : [backupJob(plan, notifySuperAdmins)]),
    ...jobs,
    ...(database === 'embedded' ? [vacuum] : []),
  ];
  await checkAddress(options);
  if (places.storage.kind === 's3') {
    await tryStorage(places);
  }
  const connection = await connect(options);
  try {
    const { db } = connection;
    await upgrade(db, options);
    const { key, fileSecret, ...site } = await setUp(db, options.demo ?? false);
    const files = { ...places, secret: fileSecret };
    if (site.holdsDemo) {
      await storePictures(files);
    }
    const safeguards = { ...DEFAULT_SAFEGUARDS, ...options };
    const rates = new Rates(db, safeguards);
    const principal = systemPrincipal(SYSTEM[0]);
    const keeper: BackupKeeper = new BackupKeeper({
      context: { db, behaviours, principal },
      plan,
      data: resolve(options.data),
      warn: notifySuperAdmins,
      logError: (stack, message): void => app.log.error({ stack }, message),
    });
    const installation = {
      calls: calls(deployments),
      jobs: allJobs,
      plan,
      keeper,
      database,
    } as const;
    const services = {
      authentication,
      db,
      key,
      deployments,
      behaviours,
      files,
      installation,
      safeguards,
      rates,
    };
    const app = await buildApp(services, endpoints, formRoutes(deployments));
    if (await lacksNewestUpload(db, files.storage)) {
      app.log.warn(
        'The newest upload is not in this storage. Check the data folder and the S3 settings',
      );
    }
    const folders = { data: options.data, backupFolder: plan.folder };
    await rememberPlaces(db, folders);
    const warn = (message: string): void => app.log.warn(message);
    const ledger = keepLedger(db, () => shelvesToWrite(db, folders), warn);
    await ledger.start();
    const runner = new JobRunner(
      allJobs,
      { db, behaviours, files, principal, deployments },
      app.log,
    );
    await enrol(db, allJobs);
    await app.listen({ port: options.port, host: options.host });
    rates.start();
    keeper.start(options.jobs ?? true);
    if (options.jobs ?? true) {
      runner.start();
    }
    return {
      ...site,
      db,
      runner,
      keeper,
      log: app.log,
      port: (app.server.address() as AddressInfo).port,
      async stop(): Promise<void> {
        await Promise.all([runner.stop(), keeper.stop(), app.close(), rates.stop()]);
        await ledger.stop();
        await connection.close();
      },
    };
  } catch (error) {
    await connection.close();
    throw error;
  }
}
