import { InvalidArgumentError, Option } from 'commander';

/** An empty host would mean every address, and an empty folder the current one. */
function parseText(text: string): string {
  if (!text) {
    throw new InvalidArgumentError('Give a value, or leave the setting out.');
  }
  return text;
}

/** Reads a whole number from 1 to `max`. */
export function upTo(max: number): (text: string) => number {
  return (text) => {
    if (!/^[1-9]\d*$/.test(text) || Number(text) > max) {
      throw new InvalidArgumentError(`Give a whole number from 1 to ${max}.`);
    }
    return Number(text);
  };
}

/** An option that the environment can give too: `--log-level` is `ORAL_HEALTH_LOG_LEVEL`. */
export function setting(flags: string, description: string): Option {
  const option = new Option(flags, description).argParser(parseText);
  return option.env(`ORAL_HEALTH_${option.name().toUpperCase().replaceAll('-', '_')}`);
}
