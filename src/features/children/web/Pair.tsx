// Two children who may be one, side by side.
import { Box, Button, Link, Paper } from '@mui/material';
import { useMutation } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import { LinkBase } from 'react-admin';
import type { Label } from '@/config';
import { callOnce } from '@/dataProvider/callOnce';
import { announceWrite } from '@/dataProvider/rows';
import { pathTo } from '@/engine/core/paths';
import { toast } from '@/engine/web/feedback';
import { useSay } from '@/engine/web/i18n/say';
import { ToneChip } from '@/engine/web/widgets/marks';
import { caseResource } from '@/resources/case';
import { child } from '@/resources/child';
import { CHILD_CALLS, REASONS, withPair, type Description, type Duplicate } from '../calls';
import { classOf, documentOf, dotted, genderOf } from './words';

const { fields } = caseResource;

const LINES: readonly [keyof Description, Label, (side: Description) => Label][] = [
  ['gender', fields.gender.label, (side) => dotted(genderOf(side))],
  ['birthDate', fields.birthDate.label, (side) => dotted(side.birthDate)],
  ['idCard', fields.idCard.label, (side) => dotted(side.idCard)],
  ['documentNumber', ['其他证件', 'Document'], documentOf],
  ['guardianPhone', fields.guardianPhone.label, (side) => dotted(side.guardianPhone)],
  ['school', fields.schoolId.label, (side) => dotted(side.school)],
  ['className', fields.className.label, (side) => dotted(classOf(side))],
  ['hospital', fields.hospitalId.label, (side) => dotted(side.hospital)],
  ['model', ['来自', 'From'], (side) => dotted(side.model ?? ['预约', 'A booking'])],
];

const table = {
  width: '100%',
  tableLayout: 'fixed',
  borderCollapse: 'collapse',
  overflowWrap: 'anywhere',
  '& th, & td': { px: 1, py: 0.6, textAlign: 'left', verticalAlign: 'top' },
  '& tbody tr': { borderTop: 1, borderColor: 'divider' },
  '& tr > :first-of-type:is(th)': { width: '6.5em', fontWeight: 400, color: 'text.secondary' },
  '& tr[data-differs=true]': { bgcolor: '#fff7e6', '& td': { fontWeight: 600 } },
  '& small': { display: 'block', color: 'warning.dark' },
};

interface Props {
  readonly pair: Duplicate;
  /** It is among those that were told apart. */
  readonly distinct: boolean;
  readonly onMerge: () => void;
}

export function Pair({
  pair: { sides, reason, differing },
  distinct,
  onMerge,
}: Props): ReactElement {
  const say = useSay();
  const path = withPair(CHILD_CALLS.distinct, sides[0].childId, sides[1].childId);
  const telling = useMutation({
    mutationFn: () => callOnce(distinct ? 'DELETE' : 'POST', path, distinct ? {} : { body: {} }),
    onSuccess() {
      toast(
        say(
          distinct
            ? ['已放回疑似重复', 'Offered again']
            : ['这一对不再提示', 'This pair will stay away'],
        ),
        'success',
      );
      announceWrite(child.name);
    },
  });
  const idle = telling.isIdle || telling.isError;
  const heading = (key: keyof Description, label: Label): ReactElement => (
    <th scope="row">
      {say(label)}
      {differing.includes(key) && <small>{say(['不同', 'differs'])}</small>}
    </th>
  );
  return (
    <Paper component="li" sx={{ p: { xs: 1, sm: 2 }, typography: 'body2' }}>
      <Box sx={{ display: 'flex', flexWrap: 'wrap', alignItems: 'center', gap: 1, mb: 1, pl: 1 }}>
        <Box sx={{ mr: 'auto' }}>
          <ToneChip tone={reason === 'namesake' ? 'neutral' : 'warning'}>
            {say(REASONS[reason])}
          </ToneChip>
        </Box>
        <Box sx={{ display: 'flex', gap: 1 }}>
          <Button variant="outlined" disabled={!idle} onClick={() => telling.mutate()}>
            {say(distinct ? ['放回疑似重复', 'Offer again'] : ['不是同一人', 'Not the same'])}
          </Button>
          {!distinct && (
            <Button variant="contained" disabled={!idle} onClick={onMerge}>
              {say(['合并', 'Merge'])}
            </Button>
          )}
        </Box>
      </Box>
      <Box component="table" sx={table}>
        <tbody>
          <tr data-differs={differing.includes('name')}>
            {heading('name', fields.name.label)}
            {sides.map(({ childId, name }) => (
              <td key={childId}>
                <Link component={LinkBase} to={pathTo(child, 'show', childId)}>
                  {name}
                </Link>
              </td>
            ))}
          </tr>
          {LINES.filter(([, , words]) => sides.some((side) => words(side)[0])).map(
            ([key, label, words]) => (
              <tr key={key} data-differs={differing.includes(key)}>
                {heading(key, label)}
                {sides.map((side) => (
                  <td key={side.childId}>{say(words(side)) || '–'}</td>
                ))}
              </tr>
            ),
          )}
        </tbody>
      </Box>
    </Paper>
  );
}
