import type { ReactElement } from 'react';
import { useSay } from '../../i18n/say';
import type { Option } from '../../protocol/answer';
import type { CampusNode } from '../../protocol/calls';
import { Picker } from '../Picker';
import type { SelectorProps } from '../selector';
import { useSoleOption } from '../useSoleOption';
import { useHospitalTree, type Tree } from './useHospitalTree';

type Within = SelectorProps['within'];

interface TreeSelectProps extends SelectorProps {
  readonly optionsIn: (tree: Tree, within: Within) => readonly Option[];
}

function TreeSelect(props: TreeSelectProps): ReactElement {
  const { optionsIn, within, except, onSoleOption, ...selection } = props;
  const say = useSay();
  const { data = [], isFetching, isError, isStale, refetch } = useHospitalTree();
  const options = optionsIn(data, within).filter(({ id }) => id !== except);
  useSoleOption(isFetching ? [] : options, props.value, onSoleOption);
  return (
    <div onFocus={() => isStale && void refetch({ cancelRefetch: false })}>
      <Picker
        {...selection}
        options={options}
        loading={isFetching}
        emptyText={isError ? say(['加载失败', 'Could not load']) : undefined}
      />
    </div>
  );
}

/** The nodes with this id; all of them when none is asked for. */
function only<Node extends Option>(nodes: readonly Node[], id: unknown): readonly Node[] {
  return nodes.filter((node) => id === undefined || node.id === id);
}

function campusesIn(tree: Tree, within: Within): CampusNode[] {
  return only(tree, within.hospitalId).flatMap(({ campusList }) => campusList);
}

function departmentsIn(tree: Tree, within: Within): Option[] {
  return only(campusesIn(tree, within), within.campusId).flatMap((one) => one.departmentList);
}

export function HospitalSelect(props: SelectorProps): ReactElement {
  return <TreeSelect {...props} optionsIn={(tree) => tree} />;
}

export function CampusSelect(props: SelectorProps): ReactElement {
  return <TreeSelect {...props} optionsIn={campusesIn} />;
}

export function DepartmentSelect(props: SelectorProps): ReactElement {
  return <TreeSelect {...props} optionsIn={departmentsIn} />;
}
