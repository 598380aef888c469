import { withoutParameters } from '@/engine/server/database';
import type { Safeguards } from '@/engine/server/runtime/settings';
import { DEMO_PASSWORD } from '@/features/accounts/server';
import { DEMO_LOGINS } from '../demo/people';
import { FIRST_ADMIN_PHONE } from '../setUp';
import { startServer, type RunningServer, type ServerOptions } from '../start';

export type ServeOptions = ServerOptions & Safeguards;

const LAST_LINES_MS = 1000;

function welcome(server: RunningServer, { host, demo }: ServerOptions): string[] {
  const lines: string[] = [];
  if (server.firstPassword) {
    lines.push(
      'The first super admin has been created. The password is shown only this once, and must be changed at the first sign-in.',
      `  Phone:    ${FIRST_ADMIN_PHONE}`,
      `  Password: ${server.firstPassword}`,
    );
  }
  if (demo) {
    lines.push(
      `Demo accounts, all with the password ${DEMO_PASSWORD}:`,
      ...DEMO_LOGINS.map(({ phone, who }) => `  ${phone}  ${who}`),
    );
  } else if (server.holdsDemo) {
    lines.push(
      'This database holds the demo, whose passwords are public. Keep real data out of it.',
    );
  }
  return [
    ...lines,
    `Listening on http://${host.includes(':') ? `[${host}]` : host}:${server.port}`,
  ];
}

/** Lets the work under way finish. Work that is cut off at the limit was never reported as saved. */
async function stop(server: RunningServer, signal: string, seconds: number): Promise<void> {
  const { log } = server;
  log.info({ signal }, 'stopping');
  const limit = setTimeout(() => {
    log.error({ seconds }, 'Work was still under way at the time limit, and was cut off');
    process.exit(1);
  }, seconds * 1000);
  await server.stop();
  clearTimeout(limit);
  log.info('stopped');
  // Log lines waiting in a pipe that nobody reads would keep the process alive.
  setTimeout(() => process.exit(), LAST_LINES_MS).unref();
}

export async function serve(options: ServeOptions): Promise<void> {
  const server = await startServer(options);
  let stopping: Promise<void> | undefined;
  // A terminal's Ctrl+C arrives twice under npm: once directly and once passed on.
  const onSignal = (signal: string): void => {
    stopping ??= stop(server, signal, options.stopTimeout);
  };
  process.on('SIGINT', onSignal).on('SIGTERM', onSignal);
  // Node would print the error with all its properties, and those may quote a record.
  process.on('uncaughtException', (error) => {
    server.log.fatal({ stack: (Object(withoutParameters(error)) as Error).stack }, 'crashed');
    process.exit(1);
  });
  // A log that cannot be written is no reason to stop serving.
  process.stderr.on('error', () => {});
  server.log.info({ port: server.port, passwordPolicy: options.passwordPolicy }, 'started');
  console.log(welcome(server, options).join('\n'));
}
