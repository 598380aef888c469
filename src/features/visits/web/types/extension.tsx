import { lazy, Suspense, type ReactElement } from 'react';
import type { Values } from '../../../../engine/core/resource';
import type { Extension } from '../../../../engine/web/extension';
import type { Design } from './FormPreview';

const FormPreview = lazy(() => import('./FormPreview'));

function Preview({ values }: { readonly values: Values }): ReactElement {
  return (
    <Suspense>
      <FormPreview design={values as Design} />
    </Suspense>
  );
}

export const modelTypeExtension: Extension = { UnderForm: Preview, UnderDetail: Preview };
