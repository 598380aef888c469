import Alert from '@mui/material/Alert';
import Box from '@mui/material/Box';
import { useQuery } from '@tanstack/react-query';
import { useEffect, type ReactElement } from 'react';
import { useFormContext } from 'react-hook-form';
import { readRow } from '../../../dataProvider/rows';
import { isId } from '../../../engine/core/parse';
import type { Values } from '../../../engine/core/resource';
import { pushTemplate } from '../../../resources/pushTemplate';
import { readersOf } from '../calls';
import { askReach, audienceIn, describeReach } from './reach';
import { PlaceholderButtons, TextPreview } from './TextPreview';

/** Copies a template's title and text into the form whenever one is chosen. */
function useTemplate(id: unknown): void {
  const { setValue } = useFormContext<Values>();
  useEffect(() => {
    if (!isId(id)) {
      return undefined;
    }
    const outdated = new AbortController();
    const copy = (template: Values): void => {
      for (const part of ['title', 'body']) {
        setValue(part, template[part], { shouldDirty: true, shouldValidate: true });
      }
    };
    // The client tells the user of a failure.
    readRow<Values>(pushTemplate.name, id, outdated).then(copy, () => undefined);
    return () => outdated.abort();
  }, [id, setValue]);
}

/** Under a new message's form: how it will read, and who will get it. */
export function MessageDraft({ values }: { readonly values: Values }): ReactElement {
  useTemplate(values.templateId);
  const audience = audienceIn(values);
  const { data: reach, error } = useQuery({
    queryKey: ['reach', audience],
    queryFn: () => askReach(audience),
    enabled: audience !== undefined,
  });
  const readers = values.audience ? readersOf(values.audience) : undefined;
  return (
    <Box sx={{ display: 'grid', gap: 1.5, mb: 2 }}>
      <PlaceholderButtons values={values} readers={readers} />
      <TextPreview values={values} readers={readers} sample={reach?.sample} />
      {error && <Alert severity="error">{error.message}</Alert>}
      {reach && (
        <Alert
          role="status"
          severity={reach.hasChannel && reach.recipients > 0 ? 'info' : 'warning'}
        >
          {describeReach(reach, values)}
        </Alert>
      )}
    </Box>
  );
}
