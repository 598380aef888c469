import Box from '@mui/material/Box';
import { useEffect, useState, type ReactElement } from 'react';
import { useFormContext, useWatch } from 'react-hook-form';
import { canSet } from '../../core/permissions';
import type { Values } from '../../core/resource';
import { useExtension } from '../extension';
import { useSay } from '../i18n/say';
import { awaitedField, dependentsOf, inputsOfRow } from '../shownFields';
import { chooseFirst } from '../wording';
import { differences, draftProblems, startingValues, type Draft } from './draft';
import { FieldInput } from './FieldInput';

interface FormFieldsProps {
  readonly draft: Draft;
  readonly onDirtyChange: (dirty: boolean) => void;
}

export function FormFields({ draft, onDirtyChange }: FormFieldsProps): ReactElement {
  const { resource, viewer, base, preset = {} } = draft;
  const say = useSay();
  const { UnderForm } = useExtension();
  const values = useWatch<Values>();
  const { setValue } = useFormContext<Values>();
  const fields = inputsOfRow(resource, viewer, values);

  // A new row's sole choices fill themselves in, which is not unsaved work until the user edits.
  const [edited, setEdited] = useState(base !== undefined);
  const dirty =
    edited && Object.keys(differences(resource, startingValues(draft), values)).length > 0;
  useEffect(() => {
    onDirtyChange(dirty);
    return () => onDirtyChange(false);
  }, [dirty, onDirtyChange]);

  const onEdit = (name: string): void => {
    setEdited(true);
    for (const dependent of dependentsOf(resource.fields, name)) {
      setValue(dependent, null);
    }
  };
  return (
    <>
      <Box
        sx={{
          display: 'grid',
          gridTemplateColumns: 'repeat(auto-fill, minmax(min(100%, max(380px, 40%)), 1fr))',
          columnGap: 3,
          rowGap: 0.5,
          '--label-width': say(['8em', '9.5em']),
        }}
      >
        {fields.map(([name, field]) => {
          const awaited = awaitedField(fields, field, values);
          return (
            <FieldInput
              key={name}
              name={name}
              field={field}
              readOnly={name in preset || !canSet(viewer, field, base ? 'update' : 'create')}
              waiting={awaited && chooseFirst(awaited.label)}
              problemIn={(typed) => draftProblems(draft, typed)[name]}
              onEdit={() => onEdit(name)}
            />
          );
        })}
      </Box>
      {UnderForm && <UnderForm values={values} />}
    </>
  );
}
