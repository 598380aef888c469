// What messages add to their screens: who a draft will reach, and how each sending went.
import { Alert, Box } from '@mui/material';
import { useQuery } from '@tanstack/react-query';
import { useEffect, type ReactElement } from 'react';
import { useFormContext } from 'react-hook-form';
import { formatTime, joinWithCommas, labelsOf, roles, type Label, type Tone } from '@/config';
import { call } from '@/dataProvider/client';
import { readRow } from '@/dataProvider/rows';
import { isId } from '@/engine/core/parse';
import { validate } from '@/engine/core/record';
import type { Row, RowOf, Values } from '@/engine/core/resource';
import type { Extension } from '@/engine/web/extension';
import { confirm } from '@/engine/web/feedback';
import { say } from '@/engine/web/i18n/say';
import { asText, joined } from '@/engine/web/kinds/renderer';
import type { Column } from '@/engine/web/list/columns';
import { withFigures } from '@/engine/web/list/rowSource';
import { ToneChip } from '@/engine/web/widgets/marks';
import { MISSED, outcomes } from '@/resources/delivery';
import { audienceFields, message } from '@/resources/message';
import { pushTemplate } from '@/resources/pushTemplate';
import { PUSH_CALLS, readersOf, type Reach, type Tally } from '../calls';
import { followOutcomes } from './deliveryExtension';
import { PlaceholderButtons, TextPreview } from './templateExtension';

/** The form's audience, once it is complete. */
function completeAudience(typed: Values): Values | undefined {
  const { values, problems } = validate(
    { ...audienceFields, templateId: message.fields.templateId },
    typed,
  );
  return Object.keys(problems).length === 0 ? values : undefined;
}

function fetchReach(audience: Values | undefined): Promise<Reach> {
  return call('POST', PUSH_CALLS.reach, { body: audience, quiet: true });
}

/** The reach in words, a sentence for each thing that the sender should know. */
function describeReach(
  { recipients, withoutPhone, declined, hasChannel, bySms, unfit, waitsUntil }: Reach,
  values: Values,
): string {
  const sentences: Label[] = [
    readersOf(values.audience) === 'staff'
      ? [`将以站内通知发给 ${recipients} 位员工。`, `Staff who will get a notice: ${recipients}.`]
      : [
          `接收人：${recipients} 名儿童的家长。`,
          `Children whose guardians it is for: ${recipients}.`,
        ],
  ];
  if (withoutPhone > 0) {
    sentences.push([
      `另有 ${withoutPhone} 名儿童没有家长电话，收不到。`,
      `Further children with no phone on record, who are left out: ${withoutPhone}.`,
    ]);
  }
  for (const { reason, count } of unfit) {
    sentences.push([
      `其中 ${count} 位收不到短信：${reason[0]}。`,
      `No SMS can go to ${count} of them: ${reason[1]}.`,
    ]);
  }
  if (waitsUntil) {
    const time = formatTime(waitsUntil);
    sentences.push([
      `夜间不打扰家长，将于 ${time} 发出。`,
      `Guardians are not written to at night. It will go at ${time}.`,
    ]);
  }
  if (declined > 0 && !bySms) {
    sentences.push([
      `有 ${declined} 位家长不同意或已撤回同意，给他们的消息末尾会说明不再安排操作，以及如何改变主意。`,
      `Guardians who refused or withdrew: ${declined}. Their text will add that no treatment is to come, and how to change their mind.`,
    ]);
  }
  if (!hasChannel) {
    sentences.push([
      '没有可以发送这条消息的通道，家长不会收到。请选择填有短信模板编号的模板，或请运维人员接入短信或网关。',
      'No channel can carry this, so no guardian will get it. Choose a template with an SMS template id, or ask the operator for a channel.',
    ]);
  }
  return sentences.map(say).join(say(['', ' ']));
}

/** Counts the recipients again and asks the user, since a sent message cannot be recalled. */
async function confirmSending(values: Values): Promise<'create' | 'cancel'> {
  const reach = await fetchReach(completeAudience(values));
  if (reach.recipients === reach.unfit.reduce((sum, { count }) => sum + count, 0)) {
    // The server will refuse, and its reason shows beside the field.
    return 'create';
  }
  const time = typeof values.sendAt === 'string' && formatTime(values.sendAt);
  const agreed = await confirm({
    title: say(time ? [`于 ${time} 发送？`, `Send at ${time}?`] : ['立即发送？', 'Send now?']),
    message: describeReach(reach, values),
    ok: say(time ? ['定时发送', 'Schedule'] : ['发送', 'Send']),
  });
  return agreed ? 'create' : 'cancel';
}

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
function MessageDraft({ values }: { readonly values: Values }): ReactElement {
  useTemplate(values.templateId);
  const audience = completeAudience(values);
  const { data: reach, error } = useQuery({
    queryKey: ['reach', audience],
    queryFn: () => fetchReach(audience),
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
          severity={
            reach.hasChannel && reach.recipients > 0 && !reach.unfit[0] ? 'info' : 'warning'
          }
        >
          {describeReach(reach, values)}
        </Alert>
      )}
    </Box>
  );
}

function outcomeCounts(row: Row): { words: string; tone: Tone }[] {
  const counts = (row as Row & Partial<Tally>).outcomes ?? {};
  return outcomes.flatMap(({ value, label, tone = 'neutral' }) =>
    counts[value] ? { words: `${say(label)} ${counts[value]}`, tone } : [],
  );
}

/** The roles, hospital, model or school that was chosen. */
function describeAudience(row: Row): string {
  const { audience, roles: chosen, names } = row as RowOf<typeof message>;
  return audience === 'role'
    ? say(joinWithCommas(labelsOf(roles, chosen)))
    : asText(names[`${audience}Id`]);
}

const COLUMN_AFTER: Readonly<Record<string, Column>> = {
  audience: { name: 'chosen', label: ['范围', 'Chosen'], text: describeAudience },
  status: {
    name: 'outcomes',
    label: ['结果', 'Outcomes'],
    text: (row) =>
      joined(
        outcomeCounts(row).map(({ words }) => words),
        say,
      ),
    display: (row) => (
      <span style={{ display: 'flex', flexWrap: 'wrap', rowGap: 4 }}>
        {outcomeCounts(row).map(({ words, tone }) => (
          <ToneChip key={words} tone={tone}>
            {words}
          </ToneChip>
        ))}
      </span>
    ),
  },
};

export const messageExtension: Extension = {
  allows: (right, row) =>
    right !== 'resend' || MISSED.some((outcome) => (row as Partial<Tally>).outcomes?.[outcome]),
  read: withFigures(PUSH_CALLS.tallies),
  columns: (generated) =>
    generated.flatMap((column) => [column, COLUMN_AFTER[column.name] ?? []].flat()),
  Toolbar: followOutcomes((row) => Object.keys((row as Partial<Tally>).outcomes ?? {})),
  UnderForm: MessageDraft,
  beforeCreate: (_resource, values) => confirmSending(values),
};
