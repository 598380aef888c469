import { currentSession } from '../../../../authProvider/session';
import type { Values } from '../../../../engine/core/resource';
import type { ModelTypeOption } from '../../calls';

export function typeOf({ modelTypeId }: Values): ModelTypeOption | undefined {
  return currentSession().dictionaries.allModelTypes.find(({ id }) => id === modelTypeId);
}
