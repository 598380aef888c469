import { Button, ButtonGroup } from '@mui/material';
import type { ReactElement } from 'react';
import { useListContext } from 'react-admin';
import { useSay } from '../i18n/say';
import { useCalendarShown } from '../remembered';

export default function ViewSwitch(): ReactElement {
  const say = useSay();
  const { onUnselectItems } = useListContext();
  const [shown, setShown] = useCalendarShown();
  return (
    <ButtonGroup aria-label={say(['显示方式', 'View as'])} sx={{ mr: 0.5 }}>
      {[false, true].map((asCalendar) => (
        <Button
          key={String(asCalendar)}
          variant={asCalendar === shown ? 'contained' : 'outlined'}
          aria-pressed={asCalendar === shown}
          onClick={() => {
            // Ticks that cannot be seen must not narrow an export.
            onUnselectItems();
            setShown(asCalendar);
          }}
        >
          {say(asCalendar ? ['日历', 'Calendar'] : ['列表', 'List'])}
        </Button>
      ))}
    </ButtonGroup>
  );
}
