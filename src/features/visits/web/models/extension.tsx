import { lazy, Suspense } from 'react';
import { currentSession } from '../../../../authProvider/session';
import { call } from '../../../../dataProvider/client';
import { announceWrite } from '../../../../dataProvider/rows';
import { Round } from '../../../../dental/form';
import type { Fields } from '../../../../engine/core/fields';
import type { Row, Values } from '../../../../engine/core/resource';
import type { Extension } from '../../../../engine/web/extension';
import { withFigures } from '../../../../engine/web/list/rowSource';
import { references } from '../../../../manifest';
import { model } from '../../../../resources/model';
import { PROGRAMME_CALLS, type Model } from '../../calls';
import { AddModelButton } from './AddModelButton';
import { withProgress } from './columns';
import { casesPath, rosterPath, takesRoster } from './links';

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
  const [first] = await call<[Row]>('POST', PROGRAMME_CALLS.modelsForSchools, {
    body: { ...values, requestId },
  });
  announceWrite(model.name);
  return first;
}

function managesType({ modelTypeId }: Values): boolean {
  return currentSession().dictionaries.manageableModelTypes.some(({ id }) => id === modelTypeId);
}

/** The set-up list, where models are planned. */
export const modelExtension: Extension = {
  allows: (right, row) => !['create', 'update', 'delete'].includes(right) || managesType(row),
  read: withFigures(PROGRAMME_CALLS.modelProgress),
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
