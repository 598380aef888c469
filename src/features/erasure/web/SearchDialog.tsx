// Finds a child to erase whom no list shows any more.
import { Alert, Box, Button, Dialog, DialogActions, DialogContent } from '@mui/material';
import { useMutation } from '@tanstack/react-query';
import { useState, type ReactElement } from 'react';
import type { Label } from '@/config';
import { call } from '@/dataProvider/client';
import { validate } from '@/engine/core/record';
import type { Values } from '@/engine/core/resource';
import { useSay } from '@/engine/web/i18n/say';
import type { OverlayProps } from '@/engine/web/widgets/Boundary';
import { OverlayTitle } from '@/engine/web/widgets/dialogs';
import { Hint } from '@/engine/web/widgets/marks';
import { useNarrow } from '@/engine/web/widgets/useNarrow';
import { HintedInput } from '@/features/visits/web';
import { SEARCH_CALL, SEARCH_FIELDS, type FoundChild } from '../calls';
import { ERASE, ErasureDialog } from './ErasureDialog';
import { ChildSummary } from './ErasurePlanView';

export const SEARCH: Label = ['查找要删除的儿童', 'Find a child to erase'];

const HINTS: Record<keyof typeof SEARCH_FIELDS, Label> = {
  name: ['全名，现在的或曾登记的', 'In full, present or former'],
  idCard: ['', ''],
  documentNumber: ['护照、通行证等', 'A passport or a permit'],
  guardianPhone: ['现在的或曾登记的', 'Present or former'],
  birthDate: ['如 2018-05-01', 'Such as 2018-05-01'],
};

const GRID = { display: 'grid', gridTemplateColumns: { sm: '1fr 1fr' }, gap: 1.5, my: 1.5 };

export function SearchDialog({ onClose }: OverlayProps): ReactElement {
  const say = useSay();
  const narrow = useNarrow();
  const [typed, setTyped] = useState<Record<string, string>>({});
  const [tried, setTried] = useState(false);
  const [chosen, setChosen] = useState<number>();
  const { values, problems } = validate(SEARCH_FIELDS, typed);
  const search = useMutation({
    mutationFn: (body: Values) => call<FoundChild[]>('POST', SEARCH_CALL, { body, quiet: true }),
    gcTime: 0,
  });
  if (chosen) {
    const target = { resource: 'child', id: chosen } as const;
    return <ErasureDialog target={target} onClose={() => setChosen(undefined)} />;
  }
  return (
    <Dialog open fullWidth fullScreen={narrow} maxWidth="sm" onClose={onClose}>
      <OverlayTitle label={SEARCH} onClose={onClose} />
      <DialogContent>
        <Hint>
          {say([
            '个案或预约已删除的儿童不在列表中，但日志里仍有姓名。请填写姓名，以及其余各项中的至少一项。',
            'A child whose cases and bookings were deleted is in no list, but the log still names them. Give the name, and at least one other detail.',
          ])}
        </Hint>
        <Box
          component="form"
          id="erasure-search"
          sx={GRID}
          onSubmit={(event) => {
            event.preventDefault();
            setTried(true);
            if (Object.keys(problems).length === 0) {
              search.mutate(values);
            }
          }}
        >
          {(Object.keys(HINTS) as (keyof typeof HINTS)[]).map((name) => (
            <HintedInput
              key={name}
              label={SEARCH_FIELDS[name].label}
              hint={HINTS[name]}
              problem={tried ? problems[name] : undefined}
              value={typed[name] ?? ''}
              onChange={(value) => {
                setTyped({ ...typed, [name]: value });
                search.reset();
              }}
            />
          ))}
        </Box>
        {search.error && <Alert severity="error">{search.error.message}</Alert>}
        {search.data?.length === 0 && (
          <Alert severity="info">
            {say([
              '您的权限范围内没有这名儿童的记录。较早删除的记录没有留下号码，可再按出生日期查找。',
              'Your scope has no record of this child. Records deleted long ago left no numbers, so try the birth date too.',
            ])}
          </Alert>
        )}
        {search.data?.map((found) => (
          <Box
            key={found.childId}
            sx={{
              display: 'flex',
              alignItems: 'center',
              justifyContent: 'space-between',
              gap: 2,
              py: 1,
              borderTop: 1,
              borderColor: 'divider',
            }}
          >
            <ChildSummary found={found} />
            <Button color="error" sx={{ flex: 'none' }} onClick={() => setChosen(found.childId)}>
              {say(ERASE)}
            </Button>
          </Box>
        ))}
      </DialogContent>
      <DialogActions>
        <Button variant="outlined" onClick={onClose}>
          {say(['取消', 'Cancel'])}
        </Button>
        <Button variant="contained" type="submit" form="erasure-search" disabled={search.isPending}>
          {say(['查找', 'Find'])}
        </Button>
      </DialogActions>
    </Dialog>
  );
}
