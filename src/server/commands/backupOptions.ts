import { InvalidArgumentError, type Command } from 'commander';
import { Cron } from 'croner';
import { BACKUP_DEFAULTS } from '../../engine/server/backup/plan';
import { setting, upTo } from './setting';

const MAX_KEPT = 9999;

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
        upTo(MAX_KEPT),
      ),
    );
}
