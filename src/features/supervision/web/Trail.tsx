import Box from '@mui/material/Box';
import type { ReactElement } from 'react';
import { formatTime } from '../../../config/calendar';
import type { Label } from '../../../config/label';
import { authorLabel } from '../../../config/roles';
import { useSay } from '../../../engine/web/i18n/say';
import { Part } from '../../../engine/web/widgets/Part';
import { supervision } from '../../../resources/supervision';
import type { Supervision } from '../calls';

const line = {
  m: 0,
  p: 0,
  listStyle: 'none',
  '& li': { position: 'relative', ml: 0.5, pl: 2, pb: 1.5, borderLeft: 2, borderColor: 'divider' },
  '& li:last-child': { pb: 0, borderColor: 'transparent' },
  '& li::before': {
    content: '""',
    position: 'absolute',
    top: 5,
    left: -6,
    width: 10,
    height: 10,
    borderRadius: '50%',
    bgcolor: 'primary.main',
  },
  '& small': { ml: 1, color: 'text.secondary' },
  '& p': { m: 0, mt: 0.5, whiteSpace: 'pre-wrap', overflowWrap: 'anywhere' },
};

/** What has happened since the draw, with the words of each order and answer. */
export function Trail({ row }: { readonly row: Supervision }): ReactElement {
  const say = useSay();
  const { sampleSize, samplePercent, createdAt, createdBy } = row;
  const drawn: Label = [
    `按 ${samplePercent}% 随机抽取 ${sampleSize} 人`,
    `Drew ${samplePercent}% at random: ${sampleSize}`,
  ];
  const steps = [
    { label: drawn, text: null, at: createdAt, by: createdBy },
    ...(row.trail?.steps ?? []).map((step) => ({
      ...step,
      label: supervision.actions[step.action]?.label,
    })),
  ];
  return (
    <Part title={['督导经过', 'Steps']}>
      <Box component="ol" sx={line}>
        {steps.map(({ label, text, at, by }, index) => (
          <li key={index}>
            <b>{label && say(label)}</b>
            <small>
              {say(authorLabel(by))} · {formatTime(at)}
            </small>
            {text && <p>{text}</p>}
          </li>
        ))}
      </Box>
    </Part>
  );
}
