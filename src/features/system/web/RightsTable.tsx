import Check from '@mui/icons-material/Check';
import Box from '@mui/material/Box';
import Table from '@mui/material/Table';
import TableBody from '@mui/material/TableBody';
import TableCell from '@mui/material/TableCell';
import TableContainer from '@mui/material/TableContainer';
import TableHead from '@mui/material/TableHead';
import TableRow from '@mui/material/TableRow';
import type { ReactElement } from 'react';
import { editions } from '../../../config/enumerations';
import type { Label } from '../../../config/label';
import { roles } from '../../../config/roles';
import { HOLDINGS, type Holding, type Right } from '../../../engine/core/review/rights';
import { useSay } from '../../../engine/web/i18n/say';
import { ToneChip } from '../../../engine/web/widgets/marks';

const PROVISOS: Readonly<Record<Exclude<Holding, 'yes' | 'no'>, Label>> = {
  deployment: ['站点授予', 'By the site'],
  supervise: ['督导专家', 'Supervisors'],
  programme: ['按项目', 'By programme'],
};

/** A line to the left of each edition's columns. */
function edgeAt(column: number): object {
  return column === 0 ? { borderLeft: 1, borderLeftColor: 'divider' } : {};
}

function Mark({ holding }: { readonly holding: Holding }): ReactElement {
  const say = useSay();
  const meaning = say(HOLDINGS[holding]);
  if (holding === 'yes') {
    return <Check color="success" titleAccess={meaning} sx={{ fontSize: 18, verticalAlign: -4 }} />;
  }
  return (
    <Box component="span" title={meaning} sx={{ color: 'text.secondary' }}>
      {holding === 'no' ? '–' : <ToneChip tone="warning">{say(PROVISOS[holding])}</ToneChip>}
    </Box>
  );
}

interface RightsTableProps {
  readonly title: Label;
  readonly rights: readonly Right[];
}

/** A row for each right, and a column for each role in each edition. */
export function RightsTable({ title, rights }: RightsTableProps): ReactElement {
  const say = useSay();
  return (
    <TableContainer tabIndex={0}>
      <Table size="small" aria-label={say(title)} sx={{ whiteSpace: 'nowrap' }}>
        <TableHead>
          <TableRow>
            <TableCell rowSpan={2}>{say(title)}</TableCell>
            {editions.map(({ value, label }) => (
              <TableCell key={value} colSpan={roles.length} align="center" sx={edgeAt(0)}>
                {say(label)}
              </TableCell>
            ))}
          </TableRow>
          <TableRow sx={{ '& th': { whiteSpace: 'normal', wordBreak: 'keep-all' } }}>
            {editions.flatMap(({ value: edition }) =>
              roles.map(({ label }, index) => (
                <TableCell key={`${edition} ${index}`} align="center" sx={edgeAt(index)}>
                  {say(label)}
                </TableCell>
              )),
            )}
          </TableRow>
        </TableHead>
        <TableBody>
          {rights.map((right) => (
            <TableRow key={right.name} hover>
              <TableCell component="th" scope="row">
                {say(right.label)}
              </TableCell>
              {editions.flatMap(({ value: edition }) =>
                right[edition].map((holding, index) => (
                  <TableCell key={`${edition} ${index}`} align="center" sx={edgeAt(index)}>
                    <Mark holding={holding} />
                  </TableCell>
                )),
              )}
            </TableRow>
          ))}
        </TableBody>
      </Table>
    </TableContainer>
  );
}
