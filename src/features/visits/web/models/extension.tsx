// What the model list and form add: progress, revisits, and one model for each of several schools.
import Add from '@mui/icons-material/Add';
import { Button, ListSubheader, Menu, MenuItem } from '@mui/material';
import { lazy, Suspense, useState, type ReactNode } from 'react';
import { useNavigate } from 'react-admin';
import { currentSession, useSession } from '@/authProvider/session';
import { call } from '@/dataProvider/client';
import { announceWrite } from '@/dataProvider/rows';
import { Round } from '@/dental/form';
import type { Fields } from '@/engine/core/fields';
import { pathTo } from '@/engine/core/paths';
import type { Row, Values } from '@/engine/core/resource';
import type { Extension } from '@/engine/web/extension';
import { useSay } from '@/engine/web/i18n/say';
import { withFigures } from '@/engine/web/list/rowSource';
import { Swatch } from '@/engine/web/widgets/marks';
import { NoneYet } from '@/engine/web/widgets/NoneYet';
import { references } from '@/manifest';
import { model } from '@/resources/model';
import { VISIT_CALLS, type Model } from '../../calls';
import { casesPath, rosterPath, takesRoster } from './links';
import { withProgress } from './progressColumns';

/** A new model starts from one of the types that the user manages. */
function AddModelButton({ search = '' }: { readonly search?: string }): ReactNode {
  const say = useSay();
  const navigate = useNavigate();
  const types = useSession().dictionaries.manageableModelTypes;
  const [anchor, setAnchor] = useState<HTMLElement | null>(null);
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
          {types.length === 0 && (
            <ListSubheader role="presentation" sx={{ lineHeight: 1.6, maxWidth: 320 }}>
              <NoneYet target={model.fields.modelTypeId.target} />
            </ListSubheader>
          )}
          {types.map(({ id, name, type, color }) => (
            <MenuItem
              key={id}
              onClick={() => {
                setAnchor(null);
                navigate(pathTo(model, 'create', { modelTypeId: id, type }) + search);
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

const RevisitDialog = lazy(() => import('./RevisitDialog'));

const schoolIds = references(model.fields.schoolId.label, 'school', {
  required: true,
  max: 200,
  when: model.fields.schoolId.when,
  help: ['可多选，每所学校各建一个模型', 'Choose several to make a model for each'],
});

// One name would not do for several schools. The server names each model, and editing renames it.
const { name: _name, ...asked } = model.fields;

const createFields: Fields = Object.fromEntries(
  Object.entries<Fields[string]>(asked).map(([name, field]) =>
    name === 'schoolId' ? ['schoolIds', schoolIds] : [name, field],
  ),
);

async function createForSchools(values: Values, requestId: string): Promise<Row> {
  const [first] = await call<[Row]>('POST', VISIT_CALLS.modelsForSchools, {
    body: { ...values, requestId },
  });
  announceWrite(model.name);
  return first;
}

function managesType({ modelTypeId }: Values): boolean {
  return currentSession().dictionaries.manageableModelTypes.some(({ id }) => id === modelTypeId);
}

export const modelExtension: Extension = {
  allows: (right, row) => !['create', 'update', 'delete'].includes(right) || managesType(row),
  read: withFigures(VISIT_CALLS.modelProgress),
  columns: withProgress(),
  AddButton: AddModelButton,
  rowActions: (generated, { navigate, show }) => [
    ...generated.filter(({ name }) => name !== 'delete'),
    {
      name: 'import',
      label: ['导入名单', 'Import roster'],
      inMenu: true,
      offered: takesRoster,
      run: ({ id }) => navigate(rosterPath(id)),
    },
    {
      name: 'create',
      label: ['创建复查', 'Make a revisit'],
      inMenu: true,
      offered: ({ yearType }) => yearType === Round.firstVisit,
      run: (row) =>
        show((close) => (
          <Suspense>
            <RevisitDialog first={row as Model} onClose={close} />
          </Suspense>
        )),
    },
    {
      name: 'read',
      label: ['个案', 'Cases'],
      inMenu: true,
      run: ({ id }) => navigate(casesPath(id)),
    },
    ...generated.filter(({ name }) => name === 'delete').map((one) => ({ ...one, inMenu: true })),
  ],
  createFields,
  beforeCreate: async (_, values, requestId) =>
    values.appointment ? 'create' : createForSchools(values, requestId),
};
