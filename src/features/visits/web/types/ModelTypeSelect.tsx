import type { ReactElement } from 'react';
import { useSession } from '../../../../authProvider/session';
import { Picker } from '../../../../engine/web/widgets/Picker';
import type { SelectorProps } from '../../../../engine/web/widgets/selector';

/** Offers the model types that the user may view. */
export function ModelTypeSelect(props: SelectorProps): ReactElement {
  return <Picker {...props} options={useSession().dictionaries.viewableModelTypes} />;
}
