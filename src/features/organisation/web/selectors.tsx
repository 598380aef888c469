import type { ReactElement } from 'react';
import type { Option } from '../../../engine/core/wire/answer';
import type { CampusNode } from '../../../engine/core/wire/calls';
import { useSay } from '../../../engine/web/i18n/say';
import { Picker } from '../../../engine/web/widgets/Picker';
import type { SelectorProps } from '../../../engine/web/widgets/selector';
import { useSoleOption } from '../../../engine/web/widgets/useSoleOption';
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

function campusesIn(tree: Tree, { hospitalId }: Within): CampusNode[] {
  return tree
    .filter(({ id }) => hospitalId === undefined || id === hospitalId)
    .flatMap(({ campusList }) => campusList);
}

export function HospitalSelect(props: SelectorProps): ReactElement {
  return <TreeSelect {...props} optionsIn={(tree) => tree} />;
}

export function CampusSelect(props: SelectorProps): ReactElement {
  return <TreeSelect {...props} optionsIn={campusesIn} />;
}
