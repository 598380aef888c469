import { createContext, type ComponentType } from 'react';
import type { OpenCaseProps } from './Details';

/** What a later feature shows under the open child's consent. It stays mounted from child to child. */
export const ConsentSlot = createContext<ComponentType<OpenCaseProps>>(() => null);
