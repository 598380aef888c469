import { currentSession } from '../../../../authProvider/session';
import type { ModelTypeOption } from '../../../../dental/dictionaries';
import type { Values } from '../../../../engine/core/resource';

export function typeOf({ modelTypeId }: Values): ModelTypeOption | undefined {
  return currentSession().dictionaries.allModelTypes.find(({ id }) => id === modelTypeId);
}
