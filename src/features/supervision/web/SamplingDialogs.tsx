// The two forms that name a supervisor. Both offer only the doctors whom the server would accept.
import { Alert, Box } from '@mui/material';
import { useState, type ReactElement } from 'react';
import type { Label } from '@/config';
import { createRow } from '@/dataProvider/rows';
import { sampleSizeFor } from '@/dental/schedule';
import type { Field } from '@/engine/core/fields';
import { parseField } from '@/engine/core/parse';
import type { Row } from '@/engine/core/resource';
import { ExtensionContext, type Extension } from '@/engine/web/extension';
import { ActionDialog } from '@/engine/web/form/ActionDialog';
import { say } from '@/engine/web/i18n/say';
import { RowDialog } from '@/engine/web/rowFrames';
import { FormDialog } from '@/engine/web/widgets/dialogs';
import { Awaited } from '@/engine/web/widgets/Placeholder';
import { choice, type Action } from '@/manifest';
import { supervision } from '@/resources/supervision';
import type { Sampling, Supervision } from '../calls';
import { useSampling } from './queries';

const { samplePercent, supervisorId } = supervision.fields;
const TITLE: Label = ['抽样督导', 'Draw a sample'];

const NO_CHILDREN: Label = [
  '该模型还没有可抽样的儿童。只有已封闭或已涂氟、未被驳回且未被抽到过的儿童才会进入样本。',
  'The model has no child to draw: one who was treated, is not rejected, and is in no sample yet.',
];
const NO_SUPERVISORS: Label = [
  '您的辖区内没有可担任此项督导的医生。请在医生管理中把一位未参与该模型的医生设为督导专家；督导分离的站点还要求其来自其他医院。也可请上级区域管理员抽样。',
  'No doctor in your region can supervise this. Flag one who does not work on the model as a supervisor; where supervision is separate, one from another hospital. Or ask the admin of a wider region.',
];

function supervisorField({ supervisors }: Sampling): Field {
  const choices = supervisors.map(({ id, name, hospitalName }) => ({
    value: id,
    label: [`${name}（${hospitalName}）`, `${name} (${hospitalName})`] satisfies Label,
  }));
  const help: Label = [
    '参与过该模型的医生不能督导',
    'Doctors who work on the model cannot supervise it',
  ];
  return choice(supervisorId.label, choices, { required: true, help });
}

interface Props {
  readonly modelId: number;
  readonly title: Label;
  readonly needsChildren?: boolean;
  readonly onClose: () => void;
  readonly children: (sampling: Sampling) => ReactElement;
}

/** Shows the form once it can be filled in, and otherwise says why it cannot. */
function WithSampling({ modelId, title, needsChildren, onClose, children }: Props): ReactElement {
  const query = useSampling(modelId);
  const { data } = query;
  const obstacle =
    (needsChildren && data?.children === 0 && NO_CHILDREN) ||
    (data?.supervisors.length === 0 && NO_SUPERVISORS);
  return data && !obstacle ? (
    children(data)
  ) : (
    <FormDialog title={say(title)} onClose={onClose}>
      {() => (
        <Box sx={{ p: 3 }}>
          {obstacle ? <Alert severity="warning">{say(obstacle)}</Alert> : <Awaited query={query} />}
        </Box>
      )}
    </FormDialog>
  );
}

function sizeNote({ displayName }: Row, { children }: Sampling, typed: unknown): Label {
  const { value } = parseField(samplePercent, typed);
  const size = typeof value === 'number' ? sampleSizeFor(children, value) : '—';
  return [
    `从“${displayName}”可抽样的 ${children} 名儿童中随机抽取 ${size} 名，并通知督导专家。`,
    `Draws ${size} of the ${children} treated children of “${displayName}” at random, and tells the supervisor.`,
  ];
}

interface DrawProps {
  readonly model: Row;
  readonly onClose: () => void;
}

function DrawForm(props: DrawProps & { readonly sampling: Sampling }): ReactElement {
  const { model, sampling, onClose } = props;
  const [extension] = useState<Extension>({
    UnderForm: ({ values }) => (
      <Alert severity="info" role="note" sx={{ mb: 1.5 }}>
        {say(sizeNote(model, sampling, values.samplePercent))}
      </Alert>
    ),
    beforeCreate: (_, values, requestId) =>
      createRow<Row>(supervision.name, { ...values, modelId: model.id }, { requestId }),
  });
  const fields = { supervisorId: supervisorField(sampling), samplePercent };
  const form = { ...supervision, titles: { create: TITLE }, fields };
  return (
    <ExtensionContext value={extension}>
      <RowDialog resource={form} page="create" onClose={onClose} />
    </ExtensionContext>
  );
}

export function DrawDialog(props: DrawProps): ReactElement {
  return (
    <WithSampling modelId={props.model.id} title={TITLE} needsChildren onClose={props.onClose}>
      {(sampling) => <DrawForm {...props} sampling={sampling} />}
    </WithSampling>
  );
}

interface ReassignProps {
  readonly row: Supervision;
  readonly action: Action;
  readonly onClose: () => void;
}

export function ReassignDialog({ row, action, onClose }: ReassignProps): ReactElement {
  return (
    <WithSampling modelId={row.modelId} title={action.label} onClose={onClose}>
      {(sampling) => (
        <ActionDialog
          resource={supervision}
          name="reassign"
          action={{ ...action, fields: { supervisorId: supervisorField(sampling) } }}
          row={{ ...row, supervisorId: null }}
          onClose={onClose}
        />
      )}
    </WithSampling>
  );
}
