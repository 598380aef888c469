// SeaweedFS, as an S3 service that asks for keys.
import { randomBytes } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { AwsClient } from 'aws4fetch';
import { removeFolder, scratchFolder } from '../../support/demoFolder';
import { findProgram, freePorts, startProgram } from './programs';

const PORTS = ['master', 'volume', 'filer', 's3'].flatMap((part) => [
  `${part}.port`,
  `${part}.port.grpc`,
]);

function argumentsFor(folder, ports) {
  const flags = {
    ...ports,
    dir: folder,
    ip: '127.0.0.1',
    'ip.bind': '127.0.0.1',
    'master.telemetry': false,
    // Without it, a lone master takes many seconds to elect itself.
    'master.peers': 'none',
    'master.volumeSizeLimitMB': 256,
    'volume.max': 100,
    'volume.minFreeSpace': '100MiB',
    'volume.preStopSeconds': 0,
    'filer.localSocket': join(folder, 'filer.sock'),
    s3: true,
    's3.config': join(folder, 'keys.json'),
    's3.localSocket': join(folder, 's3.sock'),
    's3.port.iceberg': 0,
  };
  return ['server', ...Object.entries(flags).map(([name, value]) => `-${name}=${value}`)];
}

export async function startSeaweed() {
  const weed = findProgram('weed', "conda-forge's seaweedfs");
  const folder = scratchFolder();
  const numbers = await freePorts(PORTS.length);
  const ports = Object.fromEntries(PORTS.map((name, index) => [name, numbers[index]]));
  const [accessKey, secretKey] = [10, 20].map((size) => randomBytes(size).toString('hex'));
  const identity = { name: 'test', credentials: [{ accessKey, secretKey }], actions: ['Admin'] };
  writeFileSync(join(folder, 'keys.json'), JSON.stringify({ identities: [identity] }));
  const origin = `http://127.0.0.1:${ports['s3.port']}`;
  const client = new AwsClient({
    service: 's3',
    accessKeyId: accessKey,
    secretAccessKey: secretKey,
  });
  const ask = async (method, path, body) => {
    const response = await client.fetch(`${origin}/${path}`, { method, body });
    const text = await response.text();
    if (!response.ok) {
      throw new Error(`SeaweedFS answered ${response.status}: ${text}`);
    }
    return text;
  };
  let running;
  const seaweed = {
    /** Gives the environment that points the product at the new bucket. */
    async createBucket(name) {
      await ask('PUT', name);
      // A young master holds up its second write for 15 s, which is longer than the product waits.
      await ask('PUT', `${name}/first`, 'one');
      await ask('PUT', `${name}/first`, 'two');
      await ask('DELETE', `${name}/first`);
      return {
        ORAL_HEALTH_S3_URL: `${origin}/${name}`,
        ORAL_HEALTH_S3_ACCESS_KEY: accessKey,
        ORAL_HEALTH_S3_SECRET_KEY: secretKey,
      };
    },
    async namesIn(bucket) {
      const listing = await ask('GET', `${bucket}?list-type=2`);
      return [...listing.matchAll(/<Key>(.*?)<\/Key>/g)].map(([, name]) => name);
    },
    async start() {
      running = await startProgram(weed, argumentsFor(folder, ports), {
        cwd: folder,
        // It would take keys from the caller's environment and home folder too.
        env: { HOME: folder },
        probe: () => ask('GET', ''),
      });
    },
    signal: (name) => process.kill(running.pid, name),
    stop: () => running.stop('SIGKILL'),
    async remove() {
      await seaweed.stop();
      removeFolder(folder);
    },
  };
  await seaweed.start();
  return seaweed;
}
