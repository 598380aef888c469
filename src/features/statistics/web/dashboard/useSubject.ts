import { useState } from 'react';
import { withQuery } from '../../../../engine/core/wire/envelope';
import { ALL_YEARS, readAddress, type Choices } from '../address';
import type { Subject } from './board';

/** The subject is kept in the address, so that a wall shows the same after a restart. */
export function useSubject(choices: Choices): [Subject, (change: Partial<Subject>) => void] {
  const [search, setSearch] = useState(location.search);
  const { selection } = readAddress({ shows: 'comparison', by: ['region'] }, search, choices);
  const { modelTypeId, regionCode } = selection;
  const year = selection.year === ALL_YEARS ? undefined : selection.year;
  const type = choices.modelTypes.find(({ id }) => id === modelTypeId) ?? choices.modelTypes[0];
  return [
    { modelTypeId, programme: type.type, year, regionCode },
    (change) => {
      history.replaceState(null, '', withQuery('', { modelTypeId, year, regionCode, ...change }));
      setSearch(location.search);
    },
  ];
}
