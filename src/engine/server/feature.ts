// What a feature adds to the server, and how the features' parts join the generated ones.
import type { SQL } from 'drizzle-orm';
import type { PgTable } from 'drizzle-orm/pg-core';
import type { Deployment } from '@/config';
import type { Declaration } from '../core/call';
import type { Catalogue } from '../core/resource';
import { isBackingUp } from './backup/schedule';
import { loadCatalogue, type Database } from './database';
import { readRegionsWith, type RegionReader } from './database/regions';
import { forgetLooseUploads } from './files/uploads';
import type { Behaviour, Context } from './gateway';
import { composeBehaviours } from './gateway/behaviours';
import type { Authentication, Endpoint, LoadedDeployment } from './http/endpoint';
import { fileEndpoints } from './http/fileEndpoints';
import { fileRoutes } from './http/fileRoutes';
import { forgetOldAttempts } from './http/limits';
import { forgetOldRequests } from './http/once';
import { resourceEndpoints } from './http/resourceEndpoints';
import { siteRoutes, type Route } from './http/routes';
import { importRoutes, templateEndpoint, type Importer } from './import/pipeline';
import { withDefaultImporters } from './import/recordImporter';
import type { Job } from './jobs';
import type { DecisionKind } from './ledger';
import { auditEndpoints } from './logs/audit';

/** A feature's server half, as its `server/index.ts` lists it. */
export interface ServerFeature {
  /** By resource name. Several features may each give one to a resource; they run in feature order. */
  readonly behaviours?: Readonly<Record<string, Behaviour>>;
  /** One with the method and path of a generated call replaces that call. */
  readonly endpoints?: readonly Endpoint[];
  /** One with the path of a manifest's import replaces the importer by unique key. */
  readonly importers?: readonly Importer[];
  /** Routes outside the envelope. */
  readonly routes?: readonly Route[];
  readonly jobs?: readonly Job[];
  /** Tables that no manifest declares. `npm run db:generate` writes their migrations. */
  readonly tables?: readonly PgTable[];
  /** Tells the engine who is calling. One feature must give it. */
  readonly authentication?: Authentication;
  /** Selects each account's `id` and its `Who`, for the log's entries that have none of their own. */
  readonly actors?: () => SQL;
  /** Reads the site's regions. Without it, the shipped ones are used. */
  readonly regions?: RegionReader;
  /** Runs first at every start. It throws an `OperatorError` if the feature's settings are wrong. */
  readonly checkSettings?: () => unknown;
  /** Runs at every start, after the migrations, in one transaction with the other features' steps. */
  readonly setUp?: (system: Context) => Promise<unknown>;
  /** What it records with `decide`, and how a restore replays that. */
  readonly decisions?: readonly DecisionKind[];
  /** Runs in a restore's transaction, after the replay. It gives lines for the operator. */
  readonly afterRestore?: (system: Context) => Promise<readonly string[]>;
  /** Deletes what has expired. The hourly sweep calls it. */
  readonly sweep?: (db: Database) => Promise<unknown>;
}

/** All that the server does: what the manifests give, and what the features add. */
interface Assembly {
  readonly authentication: Authentication;
  readonly behaviours: Context['behaviours'];
  readonly endpoints: readonly Endpoint[];
  readonly formRoutes: (deployments: readonly Deployment[]) => Route[];
  /** Every call that a server of these deployments answers. */
  readonly calls: (deployments: readonly LoadedDeployment[]) => Declaration[];
  readonly jobs: readonly Job[];
}

export function decisionKinds(features: readonly ServerFeature[]): DecisionKind[] {
  return features.flatMap(({ decisions = [] }) => decisions);
}

function sweepJob(features: readonly ServerFeature[]): Job {
  return {
    name: 'sweep',
    label: ['清理过期数据', 'Clear expired data'],
    schedule: '17 * * * *',
    async run({ db, files }): Promise<void> {
      for (const { sweep } of features) {
        await sweep?.(db);
      }
      await forgetOldAttempts(db);
      await forgetOldRequests(db);
      // A running backup may still have to copy a file that no row holds any more.
      if (!(await isBackingUp(db))) {
        await forgetLooseUploads(db, files);
      }
    },
  };
}

function joinEndpoints(generated: readonly Endpoint[], added: readonly Endpoint[]): Endpoint[] {
  const isReplaced = ({ method, path }: Endpoint): boolean =>
    added.some((other) => other.method === method && other.path === path);
  return [...generated.filter((endpoint) => !isReplaced(endpoint)), ...added];
}

/** Hands the engine the product. Nothing may call the gateway before this has run. */
export function assemble(resources: Catalogue, features: readonly ServerFeature[]): Assembly {
  loadCatalogue(resources);
  readRegionsWith(features.find(({ regions }) => regions)?.regions);
  const { authentication, actors } = features.find((feature) => feature.authentication) ?? {};
  if (!authentication) {
    throw new Error('No feature gives the authentication.');
  }
  const importers = withDefaultImporters(features.flatMap((feature) => feature.importers ?? []));
  const generated = [
    ...auditEndpoints(actors?.()),
    ...resources.records.flatMap(resourceEndpoints),
    ...importers.map(templateEndpoint),
    ...fileEndpoints,
  ];
  const endpoints = joinEndpoints(
    generated,
    features.flatMap((feature) => feature.endpoints ?? []),
  );
  const formRoutes: Assembly['formRoutes'] = (deployments) => [
    ...importers.flatMap(importRoutes),
    ...features.flatMap(({ routes = [] }) => routes),
    ...fileRoutes(deployments),
  ];
  return {
    authentication,
    behaviours: composeBehaviours(features.map(({ behaviours = {} }) => behaviours)),
    endpoints,
    formRoutes,
    calls: (deployments) => [...siteRoutes(deployments), ...endpoints, ...formRoutes(deployments)],
    // The system page lists jobs in this order: the sweep, then the latest feature's first.
    jobs: [sweepJob(features), ...[...features].reverse().flatMap(({ jobs = [] }) => jobs)],
  };
}
