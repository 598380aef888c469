import { z } from 'zod';
import { OperatorError } from './operatorError';

/** A group of environment variables that is given whole or not at all. An empty one is not given. */
export function settingsFrom<Settings extends z.ZodObject>(
  environment: NodeJS.ProcessEnv,
  settings: Settings,
  title: string,
): z.output<Settings> | undefined {
  const given = Object.keys(settings.shape).filter((name) => environment[name]);
  if (given.length === 0) {
    return undefined;
  }
  const { data, error } = settings.safeParse(
    Object.fromEntries(given.map((name) => [name, environment[name]])),
  );
  if (error) {
    throw new OperatorError(`${title} are not valid:\n${z.prettifyError(error)}`);
  }
  return data;
}
