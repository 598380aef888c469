import { build } from 'vite';
import prepareDemoFolder from './demoFolder';

/** The command line and the database's thread run from the build, which must match the source. */
export default async function setUp() {
  await build({ build: { ssr: true }, logLevel: 'warn' });
  await prepareDemoFolder();
}
