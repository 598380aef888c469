import { Alert } from '@mui/material';
import { useState, type ReactElement } from 'react';
import { addDays, addMonths, daysBetween, today, type Label } from '@/config';
import { call } from '@/dataProvider/client';
import { announceWrite } from '@/dataProvider/rows';
import { Programme } from '@/dental/form';
import type { Resource, Row } from '@/engine/core/resource';
import { ExtensionContext, type Extension } from '@/engine/web/extension';
import { say } from '@/engine/web/i18n/say';
import { RowDialog } from '@/engine/web/rowFrames';
import { flag } from '@/manifest';
import { model, samplePercent } from '@/resources/model';
import { VISIT_CALLS, withId, type Model } from '../../calls';
import { findModelType } from './modelTypes';

type FirstVisit = Pick<
  Model,
  'id' | 'displayName' | 'type' | 'modelTypeId' | 'startDate' | 'endDate'
>;

const sampling = {
  sampled: flag(['抽样复查', 'Sample'], {
    words: { on: ['随机抽取一部分', 'A random sample'], off: ['否，全部复查', 'No, all of them'] },
  }),
  samplePercent: { ...samplePercent, when: { sampled: [true] } },
};

/** Proposes to start the model type's `revisitMonths` after the first visit, or today if that is past. */
function revisitForm(first: FirstVisit): Resource {
  const months = findModelType(first)?.revisitMonths ?? 0;
  const due = addMonths(first.startDate, months);
  const start = due < today() ? today() : due;
  const { startDate, endDate } = model.fields;
  const help: Label = [`建议在初诊 ${months} 个月后`, `Proposed: ${months} months after the first`];
  return {
    ...model,
    label: ['复查', 'Revisit'],
    fields: {
      startDate: { ...startDate, default: start, help },
      endDate: { ...endDate, default: addDays(start, daysBetween(first.startDate, first.endDate)) },
      ...(first.type === Programme.sealant && sampling),
    },
  };
}

function describeWhoIsRevisited({ type, displayName }: FirstVisit): Label {
  return type === Programme.sealant
    ? [
        `复查“${displayName}”中已封闭、尚未安排复查的儿童，沿用其执行医生。`,
        `Takes the sealed children of “${displayName}” who have no revisit yet, and its doctors.`,
      ]
    : [
        `为“${displayName}”的全部儿童安排第二次涂氟，沿用其执行医生。`,
        `Takes the whole roster of “${displayName}” for its second application, and its doctors.`,
      ];
}

function revisitExtension(first: FirstVisit): Extension {
  return {
    UnderForm: () => (
      <Alert severity="info" role="note" sx={{ mb: 1.5 }}>
        {say(describeWhoIsRevisited(first))}
      </Alert>
    ),
    async beforeCreate(_, { startDate, endDate, samplePercent: percent }, requestId) {
      const revisit = await call<Row>('POST', withId(VISIT_CALLS.revisit, first.id), {
        body: { startDate, endDate, samplePercent: percent, requestId },
      });
      announceWrite(model.name);
      return revisit;
    },
  };
}

interface RevisitDialogProps {
  readonly first: FirstVisit;
  readonly onClose: () => void;
}

export default function RevisitDialog({ first, onClose }: RevisitDialogProps): ReactElement {
  const [form] = useState(() => revisitForm(first));
  const [extension] = useState(() => revisitExtension(first));
  return (
    <ExtensionContext value={extension}>
      <RowDialog resource={form} page="create" onClose={onClose} />
    </ExtensionContext>
  );
}
