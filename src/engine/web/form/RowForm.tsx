import { Box, Skeleton } from '@mui/material';
import { lazy, Suspense, useEffect, useRef, useState, type ReactElement } from 'react';
import { Form, useSaveContext } from 'react-admin';
import { useFormContext, useWatch } from 'react-hook-form';
import type { Label } from '@/config';
import { canSet } from '../../core/permissions';
import type { Row, Values } from '../../core/resource';
import { ApiError } from '../api/ApiError';
import { Sections } from '../detail/Sections';
import { useExtension } from '../extension';
import { toast } from '../feedback';
import { useSay } from '../i18n/say';
import { chooseFirst } from '../i18n/wording';
import { useKeep, useRestored } from '../keptWork';
import {
  awaitedField,
  dependentFields,
  figuresOfRow,
  inputsOfRow,
  type NamedField,
} from '../kinds/shownFields';
import type { FrameProps } from '../widgets/dialogs';
import { PageFooter } from '../widgets/PageFooter';
import { Notice } from '../widgets/Placeholder';
import {
  differences,
  draftName,
  draftProblems,
  startingValues,
  valuesToStore,
  withOpenParents,
  type Draft,
  type KeptDraft,
} from './draft';
import { FieldInput, Figure } from './FieldInput';
import { RefusalNotice, StaleNotice } from './refusals';
import { useReceipt } from './useReceipt';
import { useSaveOnce, withoutSecrets, type SaveOnce } from './useSaveOnce';

const TableInput = lazy(() => import('./TableInput'));

const PARTLY_SAVED: Label = [
  '此前的提交已保存成功，之后的修改尚未保存。',
  'Your earlier try was saved. The changes that you have made since are not saved yet.',
];

interface Submission {
  readonly submit: (typed: Values) => Promise<void>;
  readonly busy: boolean;
  /** Why the last save failed. */
  readonly refusal: ApiError | undefined;
  readonly receipt: ReactElement | undefined;
  readonly once: SaveOnce;
}

function nameOf({ resource, base, action }: Draft): string {
  return draftName(resource, action ?? base?.id);
}

/** Saves a valid form through the create or edit controller around it. */
function useSubmit(draft: Draft, onDone: () => void, quiet = false): Submission {
  const { resource, base } = draft;
  const say = useSay();
  const { save } = useSaveContext();
  const { beforeCreate } = useExtension();
  const { receipt, acknowledge } = useReceipt();
  const [refusal, setRefusal] = useState<ApiError>();
  const [busy, setBusy] = useState(false);
  // A second click can come before the render that disables the button.
  const underWay = useRef(false);
  const once = useSaveOnce(nameOf(draft), resource, !draft.action);

  const send = (data: Values, meta?: object): Promise<Row> =>
    new Promise((onSuccess, onError) => void save?.(data, { onSuccess, onError, meta }));

  const create = async (values: Values, requestId: string): Promise<Row | 'cancel'> => {
    const verdict = (await beforeCreate?.(resource, values, requestId)) ?? 'create';
    return verdict === 'create' ? send(values, { requestId }) : verdict;
  };

  const write = async (values: Values): Promise<void> => {
    // An edit sends its changes only, so it cannot undo anyone else's.
    const payload = base ? differences(resource, base, values) : values;
    if (Object.keys(payload).length === 0 && !once.isInDoubt()) {
      toast(say(['没有需要保存的修改', 'Nothing has changed']), 'info');
      return onDone();
    }
    const saved = await once.save(values, (requestId) =>
      base
        ? send({ ...payload, version: base.version }, { requestId })
        : create(payload, requestId),
    );
    if (saved !== 'cancel') {
      if (!quiet) {
        toast(say(['保存成功', 'Saved']), 'success');
      }
      await acknowledge(saved);
      onDone();
    }
  };

  const submit = async (typed: Values): Promise<void> => {
    if (underWay.current) {
      return;
    }
    underWay.current = true;
    setBusy(true);
    setRefusal(undefined);
    try {
      await write(valuesToStore(draft, typed));
    } catch (error) {
      if (!(error instanceof ApiError)) {
        throw error;
      }
      setRefusal(error);
    } finally {
      underWay.current = false;
      setBusy(false);
    }
  };
  return { submit, busy, refusal, receipt, once };
}

const grid = {
  display: 'grid',
  gridTemplateColumns: 'repeat(auto-fill, minmax(min(100%, max(380px, 40%)), 1fr))',
  columnGap: 3,
  rowGap: 0.5,
};

interface FormFieldsProps {
  readonly draft: Draft;
  /** The form began with a draft from the last session. */
  readonly resumed: boolean;
  /** The server may hold an earlier try. */
  readonly inDoubt: boolean;
  readonly onDirtyChange: (dirty: boolean) => void;
}

function FormFields({ draft, resumed, inDoubt, onDirtyChange }: FormFieldsProps): ReactElement {
  const { resource, viewer, base, preset = {} } = draft;
  const say = useSay();
  const { UnderForm } = useExtension();
  const values = useWatch<Values>();
  const { setValue } = useFormContext<Values>();
  const fields = inputsOfRow(resource, viewer, values);

  // A new row's sole choices fill themselves in, which is not unsaved work until the user edits.
  const [edited, setEdited] = useState(base !== undefined || resumed);
  const changed = differences(resource, startingValues(draft), values);
  const dirty = edited && Object.keys(changed).length > 0;
  const kept: KeptDraft = { base, typed: withoutSecrets(resource, changed) };
  useKeep(nameOf(draft), dirty || inDoubt ? kept : undefined);
  useEffect(() => {
    onDirtyChange(dirty);
    return () => onDirtyChange(false);
  }, [dirty, onDirtyChange]);

  const onEdit = (name: string): void => {
    setEdited(true);
    for (const dependent of dependentFields(resource.fields, name)) {
      setValue(dependent, null);
    }
  };
  const draw = ([name, field]: NamedField): ReactElement => {
    if (field.computed) {
      return <Figure key={name} {...{ name, field, values }} fields={resource.fields} />;
    }
    const awaited = awaitedField(fields, field, values);
    const readOnly = name in preset || !canSet(viewer, field, base ? 'update' : 'create');
    return field.kind === 'table' ? (
      <Suspense key={name} fallback={<Skeleton height={72} sx={{ gridColumn: '1 / -1' }} />}>
        <TableInput {...{ draft, name, field, readOnly }} onEdit={() => onEdit(name)} />
      </Suspense>
    ) : (
      <FieldInput
        key={name}
        name={name}
        field={withOpenParents(resource, name, field)}
        readOnly={readOnly}
        waiting={awaited && chooseFirst(awaited.label)}
        problemIn={(typed) => draftProblems(draft, typed)[name]}
        onEdit={() => onEdit(name)}
      />
    );
  };
  return (
    <>
      <Sections
        sections={resource.sections}
        fields={[...fields, ...figuresOfRow(resource, viewer, values)]}
        heading="h2"
      >
        {(own) => (
          <Box sx={{ ...grid, '--label-width': say(['8em', '9.5em']) }}>{own.map(draw)}</Box>
        )}
      </Sections>
      {UnderForm && <UnderForm values={values} />}
    </>
  );
}

interface RowFormProps extends FrameProps {
  readonly draft: Draft;
  /** Changes carried over from an earlier version of the row, or what a new row starts from. */
  readonly kept?: Values;
  /** Starts again from a newer version, keeping these changes. */
  readonly onRebase?: (latest: Row, kept: Values) => void;
  /** Shown above the fields. */
  readonly notice?: ReactElement;
  /** Shows no toast on success, for a caller that shows the outcome itself. */
  readonly quiet?: boolean;
}

/** The one form for creating and for editing. */
export function RowForm(props: RowFormProps): ReactElement {
  const { draft, kept, onRebase, notice, quiet, onCancel, onDone, onDirtyChange } = props;
  const { submit, busy, refusal, receipt, once } = useSubmit(draft, onDone, quiet);
  const say = useSay();
  const restored = useRestored<KeptDraft>(nameOf(draft));
  const stale = refusal?.body.stale;
  return (
    <>
      {/* Not `SimpleForm`, which adds only a column and leaks the last prop below into the DOM. */}
      <Form
        record={startingValues(draft, restored?.typed ?? kept)}
        onSubmit={submit}
        noValidate
        disableInvalidFormNotification
      >
        <Box sx={{ maxWidth: 1080, mx: 'auto', px: { xs: 2, sm: 3 }, pt: 3, pb: 1 }}>
          {!refusal && notice}
          {refusal && once.isPartlySaved() && <Notice severity="info">{say(PARTLY_SAVED)}</Notice>}
          {stale && draft.base && onRebase ? (
            <StaleNotice draft={draft} base={draft.base} stale={stale} onRebase={onRebase} />
          ) : (
            refusal && <RefusalNotice draft={draft} refusal={refusal} />
          )}
          <FormFields
            draft={draft}
            resumed={restored !== undefined}
            inDoubt={once.isInDoubt()}
            onDirtyChange={onDirtyChange}
          />
        </Box>
        <PageFooter onCancel={onCancel} confirm={{ busy }} />
      </Form>
      {receipt}
    </>
  );
}
