import { DEMO_LOGINS, DEMO_PASSWORD } from '../demo/logins';
import { FIRST_ADMIN_PHONE } from '../setUp';
import { startServer, type RunningServer, type ServerOptions } from '../start';

function welcome(server: RunningServer, { host, demo }: ServerOptions): string[] {
  const lines: string[] = [];
  if (server.firstPassword) {
    lines.push(
      'The first super admin has been created. The password is shown only this once.',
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

export async function serve(options: ServerOptions): Promise<void> {
  const server = await startServer(options);
  let stopping: Promise<void> | undefined;
  // A terminal's Ctrl+C arrives twice under npm: once directly and once passed on.
  const stop = (): void => {
    stopping ??= server.stop();
  };
  process.on('SIGINT', stop).on('SIGTERM', stop);
  console.log(welcome(server, options).join('\n'));
}
