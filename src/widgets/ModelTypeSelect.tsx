import type { ReactElement } from 'react';
import { useSession } from '../authProvider/session';
import { Picker } from './Picker';
import type { SelectorProps } from './selector';

/** Offers the model types that the user may view. */
export function ModelTypeSelect(props: SelectorProps): ReactElement {
  return <Picker {...props} options={useSession().dictionaries.viewableModelTypes} />;
}
