import type { ReactElement } from 'react';
import { currentSession, useSession } from '@/authProvider/session';
import type { ModelTypeOption } from '@/dental/dictionaries';
import type { Values } from '@/engine/core/resource';
import { Picker } from '@/engine/web/widgets/Picker';
import type { SelectorProps } from '@/engine/web/widgets/RemoteSelect';

export function findModelType({ modelTypeId }: Values): ModelTypeOption | undefined {
  return currentSession().dictionaries.allModelTypes.find(({ id }) => id === modelTypeId);
}

/** Offers the model types that the user may view. */
export function ModelTypeSelect(props: SelectorProps): ReactElement {
  return <Picker {...props} options={useSession().dictionaries.viewableModelTypes} />;
}
