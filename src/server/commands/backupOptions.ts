import { Cron } from 'croner';
import { InvalidArgumentError, type Command } from 'commander';
import { BACKUP_DEFAULTS } from '../backup/plan';
import { setting } from './setting';

function parseSchedule(text: string): string {
  try {
    // Five fields: a sixth would mean seconds.
    if (text.trim().split(/\s+/).length === 5 && new Cron(text).nextRun()) {
      return text;
    }
  } catch {
    // The message below says what is wanted.
  }
  throw new InvalidArgumentError('Give a cron pattern that comes round, such as "0 2 * * *".');
}

function parseKeep(text: string): number {
  if (!/^[1-9]\d{0,3}$/.test(text)) {
    throw new InvalidArgumentError('Give a whole number from 1 to 9999.');
  }
  return Number(text);
}

export function withBackupOptions(command: Command): Command {
  const { schedule, keep } = BACKUP_DEFAULTS;
  return command
    .addOption(setting('--backup-folder <folder>', 'back up into it while serving'))
    .addOption(
      setting(
        '--backup-schedule <cron>',
        `when, in China's time (default: "${schedule}")`,
      ).argParser(parseSchedule),
    )
    .addOption(
      setting('--backup-keep <number>', `how many backups to keep (default: ${keep})`).argParser(
        parseKeep,
      ),
    );
}
