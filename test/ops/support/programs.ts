// Finds other people's programs, and runs them on loopback.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { createServer } from 'node:net';
import { delimiter, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';

const START_WAIT_MS = 120_000;

/** Throws if the program is missing: a check that cannot run has failed. */
export function findProgram(name, source, otherFolders = []) {
  const found = [...process.env.PATH.split(delimiter), ...otherFolders]
    .map((folder) => join(folder, name))
    .find((path) => existsSync(path));
  if (!found) {
    throw new Error(`These tests need ${name} on PATH. Install ${source}, as .ci/run does.`);
  }
  return found;
}

export async function freePorts(count) {
  const probes = Array.from({ length: count }, () => createServer().listen(0, '127.0.0.1'));
  await Promise.all(probes.map((probe) => once(probe, 'listening')));
  const ports = probes.map((probe) => probe.address().port);
  await Promise.all(probes.map((probe) => once(probe.close(), 'close')));
  return ports;
}

/** Starts a program, and waits until `probe` no longer throws. */
export async function startProgram(path, args, { probe, ...options }) {
  const child = spawn(path, args, options);
  const closed = once(child, 'close');
  let output = '';
  for (const stream of [child.stdout, child.stderr]) {
    stream.setEncoding('utf8').on('data', (text) => (output += text));
  }
  const program = {
    pid: child.pid,
    output: () => output,
    async stop(signal = 'SIGTERM') {
      child.kill(signal);
      await closed;
    },
  };
  const deadline = Date.now() + START_WAIT_MS;
  for (;;) {
    try {
      await probe();
      return program;
    } catch (cause) {
      if (child.exitCode !== null || Date.now() > deadline) {
        await program.stop('SIGKILL');
        throw new Error(`${path} did not start:\n${output}`, { cause });
      }
      await sleep(100);
    }
  }
}
