import Add from '@mui/icons-material/Add';
import Button from '@mui/material/Button';
import ListSubheader from '@mui/material/ListSubheader';
import Menu from '@mui/material/Menu';
import MenuItem from '@mui/material/MenuItem';
import { useNavigate } from 'ra-core';
import { useState, type ReactNode } from 'react';
import { useSession } from '../../../../authProvider/session';
import { pathTo } from '../../../../engine/core/paths';
import { useSay } from '../../../../engine/web/i18n/say';
import { Swatch } from '../../../../engine/web/widgets/Swatch';
import { model } from '../../../../resources/model';

/** A new model starts from one of the types that the user manages. */
export function AddModelButton(): ReactNode {
  const say = useSay();
  const navigate = useNavigate();
  const types = useSession().dictionaries.manageableModelTypes;
  const [anchor, setAnchor] = useState<HTMLElement | null>(null);
  if (types.length === 0) {
    return null;
  }
  return (
    <>
      <Button
        variant="contained"
        startIcon={<Add />}
        aria-haspopup="menu"
        onClick={(event) => setAnchor(event.currentTarget)}
      >
        {say(['新增', 'Add'])}
      </Button>
      {anchor && (
        <Menu open anchorEl={anchor} onClose={() => setAnchor(null)}>
          <ListSubheader role="presentation" sx={{ lineHeight: 2.2 }}>
            {say(['选择模型类型', 'Choose a model type'])}
          </ListSubheader>
          {types.map(({ id, name, type, color }) => (
            <MenuItem
              key={id}
              onClick={() => {
                setAnchor(null);
                navigate(pathTo(model, 'create', { modelTypeId: id, type }));
              }}
            >
              <Swatch colour={color} />
              {name}
            </MenuItem>
          ))}
        </Menu>
      )}
    </>
  );
}
