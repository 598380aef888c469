// A model's progress, as the columns of the two lists of models.
import { Box } from '@mui/material';
import { PENDING_EXECUTION, type Label } from '@/config';
import { Programme } from '@/dental/form';
import type { Row } from '@/engine/core/resource';
import { say } from '@/engine/web/i18n/say';
import { asText } from '@/engine/web/kinds/renderer';
import type { Column } from '@/engine/web/list/columns';
import { Swatch } from '@/engine/web/widgets/marks';
import { ProgressBar } from '@/engine/web/widgets/ProgressBar';
import type { ModelProgress } from '../../calls';
import { findModelType } from './modelTypes';

type Count = Exclude<keyof ModelProgress, 'id'>;

const PROGRESS: Label = ['检查进度', 'Examined'];

function progressText({ examined, enrolled }: Row): string {
  return enrolled ? `${asText(examined)} / ${asText(enrolled)}` : say(['尚无名单', 'No roster']);
}

const progress: Column = {
  name: 'progress',
  label: PROGRESS,
  text: progressText,
  display: (row) => (
    <ProgressBar label={say(PROGRESS)} done={Number(row.examined)} total={Number(row.enrolled)}>
      {progressText(row)}
    </ProgressBar>
  ),
};

const COUNTS: readonly (readonly [name: Count, label: Label, onlyFor?: number])[] = [
  ['awaitingTreatment', PENDING_EXECUTION],
  ['toReview', ['待审核', 'To review']],
  ['rejected', ['已驳回', 'Rejected']],
  ['sealedTeeth', ['封闭牙数', 'Teeth sealed'], Programme.sealant],
  ['fluorideChildren', ['涂氟人数', 'Given fluoride'], Programme.fluoride],
];

function withSwatch(name: Column): Column {
  return {
    ...name,
    display: (row) => (
      // A school's models differ only at the end of their names, so a phone wraps instead of cutting.
      <Box
        sx={{
          minWidth: 140,
          py: { xs: 0.5, sm: 0 },
          whiteSpace: { xs: 'normal', sm: 'inherit' },
          overflow: 'inherit',
          textOverflow: 'inherit',
        }}
      >
        <Swatch colour={findModelType(row)?.color} />
        {row.displayName}
      </Box>
    ),
  };
}

/** Puts the progress after the name, with these counts on show and the others to be switched on. */
export function withProgress(...shown: Count[]): (generated: readonly Column[]) => Column[] {
  const counts = COUNTS.map(([name, label, onlyFor]): Column => ({
    name,
    label,
    numeric: true,
    optional: !shown.includes(name),
    text: (row) => (onlyFor && onlyFor !== row.type ? '' : asText(row[name])),
  }));
  return (generated) =>
    generated.flatMap((column) =>
      column.name === 'name' ? [withSwatch(column), progress, ...counts] : column,
    );
}
