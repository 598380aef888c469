// npm run resource -- NAME [--from FILE]: writes a starting manifest, and lists it.
import { readFileSync, writeFileSync } from 'node:fs';
import { parse, resolve } from 'node:path';
import { program } from 'commander';
import { format, resolveConfig } from 'prettier';
import { OperatorError, packagePath } from '../src/engine/server/runtime/installation';
import { withManifests } from './command';
import { listedIn, manifestSource, STARTER, type Proposal } from './resource/source';

const options = program
  .name('npm run resource --')
  .argument('<name>', 'in camelCase, such as equipmentLoan')
  .option('--from <file>', 'a spreadsheet whose columns become the fields')
  .option('--label <text>', 'what one row is called in Chinese')
  .parse()
  .opts<{ from?: string; label?: string }>();
const [name = ''] = program.args;

async function proposalFrom(file: string): Promise<Proposal> {
  const { propose } = await import('./resource/propose');
  const { Refusal } = await import('../src/engine/server/refusal');
  try {
    // npm runs a script in the project's root, wherever it was asked to.
    return await propose(readFileSync(resolve(process.env.INIT_CWD ?? '.', file)));
  } catch (error) {
    if (error instanceof Refusal || error instanceof OperatorError || 'syscall' in Object(error)) {
      throw new OperatorError(`Cannot start from ${file}. ${(error as Error).message}`);
    }
    throw error;
  }
}

async function formatted(filepath: string, source: string): Promise<string> {
  const text = await format(source, { ...(await resolveConfig(filepath)), filepath });
  return text.split('\n').length > 300 ? `// oxlint-disable max-lines\n${text}` : text;
}

await withManifests(async (resources) => {
  const path = `src/resources/${name}.ts`;
  const [file, index] = [packagePath(path), packagePath('src/resources/index.ts')];
  const list = readFileSync(index, 'utf8');
  const problem = (await import('./resource/name')).nameProblem(name, resources, list);
  if (problem) {
    throw new OperatorError(`Cannot call a resource "${name}": ${problem}`);
  }
  const proposal = options.from === undefined ? STARTER : await proposalFrom(options.from);
  const [fileWords] = /\p{Script=Han}{2,12}/u.exec(parse(options.from ?? '').name) ?? [];
  const source = manifestSource(name, options.label?.trim() || fileWords, proposal);
  const [manifest, listed] = await Promise.all([
    formatted(file, source),
    formatted(index, listedIn(list, name)),
  ]);
  writeFileSync(file, manifest, { flag: 'wx' });
  writeFileSync(index, listed);
  console.log(`Wrote ${path}, and listed it in src/resources/index.ts.`);
  proposal.notes.forEach((note) => console.log(`- ${note}`));
  console.log('Look it over, then run "npm run db:generate".');
});
