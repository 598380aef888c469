// The command line's options, and the checks of their values.
import { isIP } from 'node:net';
import { InvalidArgumentError, Option, type Command } from 'commander';
import { Cron } from 'croner';
import { PASSWORD_POLICIES } from '@/config';
import {
  BACKUP_DEFAULTS,
  DEFAULT_SAFEGUARDS,
  LOG_LEVELS,
  NO_SCHEDULE,
  type Safeguards,
} from '@/engine/server/runtime/settings';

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

const MAX_RATE = 100_000_000;
const MAX_SECONDS = 86_400;

/** A range of /0 is refused: it would let every caller name their own address. */
function isAddressOrRange(text: string): boolean {
  const [, address = '', bits = '1'] = /^([^/]+)(?:\/([1-9]\d*))?$/.exec(text.trim()) ?? [];
  const version = isIP(address);
  return version !== 0 && Number(bits) <= (version === 4 ? 32 : 128);
}

function parseProxies(text: string): string {
  if (text && !text.split(',').every(isAddressOrRange)) {
    throw new InvalidArgumentError(
      'Give IP addresses or ranges such as 10.0.0.0/24, separated by commas.',
    );
  }
  return text;
}

function safeguard(flags: string, description: string): Option {
  const made = setting(flags, description);
  return made.default(DEFAULT_SAFEGUARDS[made.attributeName() as keyof Safeguards]);
}

export function withSafeguards(command: Command): Command {
  const rate = upTo(MAX_RATE);
  const seconds = upTo(MAX_SECONDS);
  return [
    safeguard('--password-policy <name>', 'for passwords and idle sessions').choices(
      PASSWORD_POLICIES,
    ),
    safeguard('--log-level <level>', 'the least that is logged').choices(LOG_LEVELS),
    safeguard(
      '--trust-proxy <ranges>',
      "proxies whose word on a caller's address counts",
    ).argParser(parseProxies),
    safeguard('--account-rate <calls>', 'a minute by one account').argParser(rate),
    safeguard('--address-rate <calls>', 'a minute from one address, with no session').argParser(
      rate,
    ),
    safeguard('--sign-in-rate <failures>', 'in 15 minutes from one address').argParser(rate),
    safeguard('--request-timeout <seconds>', 'for a whole request to arrive').argParser(seconds),
    safeguard('--stop-timeout <seconds>', 'that a stop waits for work under way').argParser(
      seconds,
    ),
  ].reduce((built, each) => built.addOption(each), command);
}

const MAX_KEPT = 9999;

function parseSchedule(text: string): string {
  if (text === NO_SCHEDULE) {
    return text;
  }
  try {
    // Five fields: a sixth would mean seconds.
    if (text.trim().split(/\s+/).length === 5 && new Cron(text).nextRun()) {
      return text;
    }
  } catch {
    // The message below says what is wanted.
  }
  throw new InvalidArgumentError(
    'Give a cron pattern that comes round, such as "0 2 * * *", or "off".',
  );
}

/** For every command that may migrate. */
export function withUpgradeOptions(command: Command): Command {
  return command
    .addOption(
      setting('--backup-folder <folder>', "for backups (default: backups in the site's folder)"),
    )
    .option('--no-upgrade-backup', 'migrate without making a backup first');
}

export function withBackupOptions(command: Command): Command {
  const { schedule, keep } = BACKUP_DEFAULTS;
  return withUpgradeOptions(command)
    .addOption(
      setting(
        '--backup-schedule <cron>',
        `when, in China's time, or "off" (default: "${schedule}")`,
      ).argParser(parseSchedule),
    )
    .addOption(
      setting('--backup-keep <number>', `how many backups to keep (default: ${keep})`).argParser(
        upTo(MAX_KEPT),
      ),
    );
}
