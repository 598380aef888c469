import VisibilityOffOutlined from '@mui/icons-material/VisibilityOffOutlined';
import VisibilityOutlined from '@mui/icons-material/VisibilityOutlined';
import IconButton from '@mui/material/IconButton';
import { useMutation } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import { listRows } from '../../../../dataProvider/rows';
import { useSay } from '../../../../engine/web/i18n/say';
import { caseResource } from '../../../../resources/case';
import type { Case } from '../../calls';

interface Props {
  readonly row: Case;
  readonly name: 'idCard' | 'guardianPhone';
}

/** A masked value, with a button that reveals it. The server logs each reveal, child by child. */
export function MaskedValue({ row, name }: Props): ReactElement {
  const say = useSay();
  // Not a query, which would ask again by itself and be logged again.
  const { data, mutate, reset } = useMutation({
    mutationFn: () => listRows<Case>(caseResource.name, { filter: { ids: row.id, reveal: true } }),
  });
  const whole = data?.list[0]?.[name];
  const [zh, en] = caseResource.fields[name].label;
  const Icon = whole ? VisibilityOffOutlined : VisibilityOutlined;
  return (
    <>
      {whole ?? row[name]}
      <IconButton
        size="small"
        aria-label={say([`显示${row.name}的${zh}`, `${en} of ${row.name}: reveal`])}
        aria-pressed={Boolean(whole)}
        title={say(['查看完整号码会记入日志', 'Revealing the number is logged'])}
        sx={{ my: -1, ml: 0.25 }}
        onClick={() => (whole ? reset() : mutate())}
      >
        <Icon sx={{ fontSize: 15 }} />
      </IconButton>
    </>
  );
}
