import { useListContext } from 'ra-core';
import { useEffect } from 'react';
import { labelsOf, type Tone } from '../../../config/enumerations';
import { joinWithCommas } from '../../../config/label';
import { roles } from '../../../config/roles';
import type { Row, RowOf } from '../../../engine/core/resource';
import type { Extension } from '../../../engine/web/extension';
import { say } from '../../../engine/web/i18n/say';
import { asText, joined } from '../../../engine/web/kinds/renderer';
import { ToneChip } from '../../../engine/web/kinds/ToneChip';
import type { Column } from '../../../engine/web/list/columns';
import { withFigures } from '../../../engine/web/list/withFigures';
import { MISSED, outcomes } from '../../../resources/delivery';
import type { message } from '../../../resources/message';
import { PUSH_CALLS, type Tally } from '../calls';
import { MessageDraft } from './MessageDraft';
import { confirmSending } from './reach';

const LOOK_AGAIN_MS = 5000;

function tallyOf(row: Row): { words: string; tone: Tone }[] {
  const counts = (row as Row & Partial<Tally>).outcomes ?? {};
  return outcomes.flatMap(({ value, label, tone = 'neutral' }) =>
    counts[value] ? { words: `${say(label)} ${counts[value]}`, tone } : [],
  );
}

/** The roles, hospital, model or school that was chosen. */
function chosenIn(row: Row): string {
  const { audience, roles: chosen, names } = row as RowOf<typeof message>;
  return audience === 'role'
    ? say(joinWithCommas(labelsOf(roles, chosen)))
    : asText(names[`${audience}Id`]);
}

const shown = { sortable: false, optional: false };

const FOLLOWING: Readonly<Record<string, Column>> = {
  audience: { ...shown, name: 'chosen', label: ['范围', 'Chosen'], text: chosenIn },
  status: {
    ...shown,
    name: 'outcomes',
    label: ['结果', 'Outcomes'],
    text: (row) =>
      joined(
        tallyOf(row).map(({ words }) => words),
        say,
      ),
    display: (row) => (
      <span style={{ display: 'flex', flexWrap: 'wrap', rowGap: 4 }}>
        {tallyOf(row).map(({ words, tone }) => (
          <ToneChip key={words} tone={tone}>
            {words}
          </ToneChip>
        ))}
      </span>
    ),
  },
};

/** Keeps the outcomes current until each message on the page has had its first attempt at everyone. */
function FollowSending(): null {
  const { data, refetch } = useListContext<Row & Partial<Tally>>();
  const sending = data?.some((row) => row.status === 'sending' && row.outcomes?.waiting);
  useEffect(() => {
    const timer = sending ? setInterval(() => void refetch(), LOOK_AGAIN_MS) : undefined;
    return () => clearInterval(timer);
  }, [sending, refetch]);
  return null;
}

export const messageExtension: Extension = {
  allows: (right, row) =>
    right !== 'resend' || MISSED.some((outcome) => (row as Partial<Tally>).outcomes?.[outcome]),
  read: withFigures(PUSH_CALLS.tallies),
  columns: (generated) =>
    generated.flatMap((column) => [column, FOLLOWING[column.name] ?? []].flat()),
  Toolbar: FollowSending,
  UnderForm: MessageDraft,
  beforeCreate: (_resource, values) => confirmSending(values),
};
