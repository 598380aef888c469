import { build } from 'vite';
import { prepareDemoFolder } from './demoFolder';
import { prepareDemoDatabase } from './postgres';

/** The command line and the database's thread run from the build, which must match the source. */
export default async function setUp(project) {
  await build({ build: { ssr: true }, logLevel: 'warn' });
  await (project.name === 'postgres' ? prepareDemoDatabase() : prepareDemoFolder());
}
