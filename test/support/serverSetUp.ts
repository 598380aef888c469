import { build } from 'vite';
import prepareDemoFolder from './demoFolder';
import { preparePostgres } from './postgres';

/** The command line and the database's thread run from the build, which must match the source. */
export default async function setUp() {
  await build({ build: { ssr: true }, logLevel: 'warn' });
  const [, removeTemplate] = await Promise.all([
    prepareDemoFolder(),
    process.env.TEST_DATABASE_URL ? preparePostgres() : undefined,
  ]);
  return removeTemplate;
}
