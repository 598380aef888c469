// What a form shows when the server refuses a save.
import { AlertTitle, Box, Button } from '@mui/material';
import { useEffect, useEffectEvent, type ReactElement, type ReactNode } from 'react';
import { useEditContext } from 'react-admin';
import { useFormContext, useWatch } from 'react-hook-form';
import { formatTime, type Label } from '@/config';
import { isTable, labelAt, rowsIn } from '../../core/childTable';
import { sameValue } from '../../core/record';
import type { Row, Values } from '../../core/resource';
import type { RefusalData } from '../../core/wire';
import type { ApiError } from '../api/ApiError';
import { useSay } from '../i18n/say';
import { cellOf, plainText } from '../kinds';
import { inputsOfRow, shownFields } from '../kinds/shownFields';
import { Notice } from '../widgets/Placeholder';
import { differences, rebased, startingValues, type Draft } from './draft';

interface RefusalNoticeProps {
  readonly draft: Draft;
  readonly refusal: ApiError;
}

/** Puts each of the server's errors on its input, and shows those that have no input. */
export function RefusalNotice({ draft, refusal }: RefusalNoticeProps): ReactNode {
  const { resource, viewer } = draft;
  const say = useSay();
  const { getValues, setError } = useFormContext<Values>();
  const inputs = inputsOfRow(resource, viewer, getValues()).flatMap(([name, field]) =>
    isTable(field)
      ? rowsIn(getValues(name)).flatMap((row, index) =>
          inputsOfRow({ fields: field.columns }, viewer, row).map(
            ([cell]) => `${name}.${index}.${cell}`,
          ),
        )
      : name,
  );
  const errors = Object.entries(refusal.body.errors ?? {});

  // Set on anything but an input, an error would never clear and would block every later save.
  const markInputs = useEffectEvent(() => {
    errors
      .filter(([name]) => inputs.includes(name))
      .forEach(([name, message], index) =>
        setError(name, { type: 'server', message }, { shouldFocus: index === 0 }),
      );
  });
  useEffect(() => markInputs(), [refusal]);

  const elsewhere = errors
    .filter(([name]) => !inputs.includes(name))
    .map(([name, message]) => {
      const label = labelAt(resource.fields, name);
      return label ? say([`${label[0]}：${message}`, `${label[1]}: ${message}`]) : message;
    });
  const lines = errors.length > 0 ? elsewhere : [refusal.message];
  return (
    lines.length > 0 && (
      <Notice severity="error">
        {lines.map((line) => (
          <div key={line}>{line}</div>
        ))}
      </Notice>
    )
  );
}

const MINE_KEPT: Label = [
  '（您也改了此项，合并后以您的为准）',
  ' (you changed it too: merging keeps yours)',
];
const BOTH_KEPT: Label = [
  '（您也改了此表，将逐行合并；同一格以您的为准）',
  ' (you changed it too: merging goes row by row, and keeps your cell where both changed one)',
];

interface StaleNoticeProps {
  readonly draft: Draft;
  readonly base: Row;
  readonly stale: NonNullable<RefusalData['stale']>;
  readonly onRebase: (latest: Row, kept: Values) => void;
}

/** Says who changed the row meanwhile and how, and lets the user choose what to keep. */
export function StaleNotice({ draft, base, stale, onRebase }: StaleNoticeProps): ReactElement {
  const { resource, viewer } = draft;
  const say = useSay();
  const { record, refetch } = useEditContext<Row>();
  useEffect(() => void refetch(), [refetch]);
  const latest = record && record.version >= stale.version ? record : undefined;
  const mine = differences(resource, startingValues(draft), useWatch<Values>());
  const theirs = latest ? differences(resource, base, latest) : {};
  const { updatedBy, updatedAt } = latest ?? stale;
  const time = formatTime(updatedAt);
  return (
    <Notice severity="warning">
      <AlertTitle>
        {say([
          `${updatedBy} 已于 ${time} 修改了这条记录`,
          `${updatedBy} changed this record at ${time}`,
        ])}
      </AlertTitle>
      {say([
        '您填写的内容还在，但尚未保存。',
        'What you typed is still here, but is not saved yet.',
      ])}
      <Box component="ul" sx={{ my: 1, pl: 2.5, overflowWrap: 'anywhere' }}>
        {shownFields(resource, viewer)
          .filter(([name]) => name in theirs)
          .map(([name, field]) => {
            const label = say(field.label);
            const now = plainText(cellOf(latest ?? {}, name, field), say);
            return (
              <li key={name}>
                {say(
                  now
                    ? [`${label}改为“${now}”`, `${label} is now “${now}”`]
                    : [`${label}已清空`, `${label} is now empty`],
                )}
                {name in mine && !sameValue(mine[name], theirs[name]) && (
                  <strong>{say(isTable(field) ? BOTH_KEPT : MINE_KEPT)}</strong>
                )}
              </li>
            );
          })}
      </Box>
      <Box sx={{ display: 'flex', flexWrap: 'wrap', gap: 1 }}>
        <Button
          variant="contained"
          disabled={!latest}
          onClick={() => latest && onRebase(latest, rebased(resource, mine, base, latest))}
        >
          {say(['合并双方的修改', 'Merge both sets of changes'])}
        </Button>
        <Button
          variant="outlined"
          color="inherit"
          disabled={!latest}
          onClick={() => latest && onRebase(latest, {})}
        >
          {say(['放弃我的修改', 'Discard mine'])}
        </Button>
      </Box>
    </Notice>
  );
}
