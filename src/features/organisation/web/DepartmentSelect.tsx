import type { ReactElement } from 'react';
import { call } from '../../../dataProvider/client';
import type { Option } from '../../../engine/core/wire/answer';
import { CALLS, type DepartmentNode } from '../../../engine/core/wire/calls';
import { RemoteSelect } from '../../../engine/web/widgets/RemoteSelect';
import type { SelectorProps } from '../../../engine/web/widgets/selector';
import { useSoleOption } from '../../../engine/web/widgets/useSoleOption';
import { useHospitalTree } from './useHospitalTree';

function flattened(nodes: readonly DepartmentNode[]): DepartmentNode[] {
  return nodes.flatMap((node) => [node, ...flattened(node.children)]);
}

/** A department and all that lie under it. None of them can be its parent. */
async function branchOf(id: number, hospitalId: number | undefined): Promise<number[]> {
  const tree = await call<DepartmentNode[]>('GET', CALLS.departmentTree, { query: { hospitalId } });
  return flattened(flattened(tree).filter((node) => node.id === id)).map((node) => node.id);
}

/** A campus's departments. A form that needs one starts with the default, or the only one. */
export function DepartmentSelect({ within, except, ...selection }: SelectorProps): ReactElement {
  const { data: hospitals = [] } = useHospitalTree();
  const campus = hospitals
    .flatMap(({ id, campusList }) => campusList.map((one) => ({ ...one, hospitalId: id })))
    .find(({ id }) => id === within.campusId);
  const byDefault = campus?.departmentList.filter(({ id }) => id === campus.defaultDepartmentId);
  useSoleOption(byDefault ?? [], selection.value, selection.onSoleOption);

  const search = async (name: string, _page: number, signal: AbortSignal): Promise<Option[]> => {
    const query = { hospitalCampusId: within.campusId as number | undefined, name };
    const [options, barred] = await Promise.all([
      call<Option[]>('GET', CALLS.departmentOptions, { query, signal }),
      except === undefined ? undefined : branchOf(except, campus?.hospitalId),
    ]);
    return options.filter(({ id }) => !barred?.includes(id));
  };
  return (
    <RemoteSelect
      {...selection}
      allowEmptySearch
      queryKey={['department', 'options', within, except]}
      search={search}
    />
  );
}
