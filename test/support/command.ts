// Runs the built command line, as an operator does.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { fileURLToPath } from 'node:url';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));

/** The shell's own settings could point a test's `restore --replace` at a real site. */
const withoutPlaces = () =>
  Object.fromEntries(
    Object.entries(process.env).filter(([name]) => !/^ORAL_HEALTH_(DATA|S3_|BACKUP_)/.test(name)),
  );

function launch(args, { root = ROOT, env, command } = {}) {
  const [program, ...first] = command ?? [process.execPath, `${root}/dist/server/cli.js`];
  const child = spawn(program, [...first, ...args], {
    env: { ...withoutPlaces(), ...env },
  });
  const run = { child, output: '', closed: once(child, 'close') };
  for (const stream of [child.stdout, child.stderr]) {
    stream.setEncoding('utf8').on('data', (text) => (run.output += text));
  }
  return run;
}

export async function runCommand(args, options) {
  const run = launch(args, options);
  const [status] = await run.closed;
  return { status, output: run.output };
}

/** Starts `serve` and waits until it listens. */
export async function serve(args, { port = 0, ...options } = {}) {
  const run = launch(['serve', '--port', String(port), ...args], options);
  const url = await new Promise((resolve, reject) => {
    run.child.stdout.on('data', () => {
      const found = /Listening on (\S+)\n/.exec(run.output);
      if (found) {
        resolve(found[1]);
      }
    });
    run.closed.then(() => reject(new Error(`The server ended:\n${run.output}`)), reject);
  });
  return {
    url,
    pid: run.child.pid,
    port: Number(new URL(url).port),
    output: () => run.output,
    async stop(signal = 'SIGTERM') {
      run.child.kill(signal);
      return (await run.closed)[0];
    },
  };
}
