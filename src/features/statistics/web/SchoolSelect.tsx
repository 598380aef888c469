import { useQuery } from '@tanstack/react-query';
import { useDataProvider } from 'ra-core';
import type { ReactElement } from 'react';
import type { Option } from '../../../engine/core/wire/answer';
import { useSay } from '../../../engine/web/i18n/say';
import type { ControlProps } from '../../../engine/web/widgets/control';
import { RemoteSelect } from '../../../engine/web/widgets/RemoteSelect';
import { school } from '../../../resources/school';
import { NONE } from '../calls';
import type { Selection } from './address';
import { namelessLabel } from './drill';
import { stepNameQuery } from './stepNames';

interface SchoolSelectProps {
  readonly control: ControlProps;
  readonly selection: Selection;
  readonly onChange: (schoolId: number | undefined) => void;
}

const CHOICES_PER_PAGE = 30;

/** Offers the schools of the chosen region, which a lookup cannot be narrowed by. */
export function SchoolSelect({ control, selection, onChange }: SchoolSelectProps): ReactElement {
  const { schoolId, regionCode, modelTypeId } = selection;
  const say = useSay();
  const dataProvider = useDataProvider();
  const { data: name } = useQuery({
    ...stepNameQuery({ kind: 'school', id: schoolId }, modelTypeId),
    enabled: schoolId !== undefined,
  });
  return (
    <RemoteSelect
      control={
        schoolId === NONE ? { ...control, placeholder: say(namelessLabel('school')) } : control
      }
      value={typeof schoolId === 'number' && name ? [{ id: schoolId, name: say(name) }] : []}
      onChange={([chosen]) => onChange(chosen?.id)}
      allowEmptySearch
      queryKey={['schoolsIn', regionCode]}
      search={async (keyword, page, signal) => {
        const { data, total = 0 } = await dataProvider.getList<Option>(school.name, {
          filter: { keyword, regionCode },
          pagination: { page, perPage: CHOICES_PER_PAGE },
          sort: { field: 'name', order: 'ASC' },
          signal,
        });
        return { list: data, total };
      }}
    />
  );
}
