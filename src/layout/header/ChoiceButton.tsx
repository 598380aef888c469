import Check from '@mui/icons-material/Check';
import ListItemIcon from '@mui/material/ListItemIcon';
import Menu from '@mui/material/Menu';
import MenuItem from '@mui/material/MenuItem';
import { useState, type ReactNode } from 'react';
import type { Label } from '../../config/label';
import { useSay } from '../../engine/web/i18n/say';
import { BarButton } from '../../engine/web/widgets/BarButton';

interface Props<Value> {
  readonly label: Label;
  readonly icon: ReactNode;
  readonly choices: readonly (readonly [Value, Label])[];
  readonly value: Value;
  readonly onChange: (value: Value) => void;
}

/** An icon that drops down a choice of one. */
export function ChoiceButton<Value extends string>(props: Props<Value>): ReactNode {
  const { label, icon, choices, value, onChange } = props;
  const say = useSay();
  const [anchor, setAnchor] = useState<Element | null>(null);
  const choose = (chosen: Value): void => {
    setAnchor(null);
    if (chosen !== value) {
      onChange(chosen);
    }
  };
  return (
    <>
      <BarButton
        label={label}
        aria-haspopup="menu"
        onClick={(event) => setAnchor(event.currentTarget)}
      >
        {icon}
      </BarButton>
      <Menu open={anchor !== null} anchorEl={anchor} onClose={() => setAnchor(null)}>
        {choices.map(([choice, words]) => (
          <MenuItem
            key={choice}
            role="menuitemradio"
            aria-checked={choice === value}
            selected={choice === value}
            onClick={() => choose(choice)}
          >
            <ListItemIcon>
              {choice === value && <Check fontSize="small" color="primary" />}
            </ListItemIcon>
            {say(words)}
          </MenuItem>
        ))}
      </Menu>
    </>
  );
}
