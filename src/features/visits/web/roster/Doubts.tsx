// The rows of a roster that wait for the user's word.
import { Box, Button } from '@mui/material';
import { useMemo, useState, type ReactElement, type ReactNode } from 'react';
import { groupedBy, type Label, type SchoolType } from '@/config';
import { classLabel } from '@/dental/child';
import { useSay, type Say } from '@/engine/web/i18n/say';
import { PagedTable, PLACE_COLUMNS, Wrapped } from '@/engine/web/import/PagedTable';
import { AlertButton, Note } from '@/engine/web/import/preview';
import { ChoiceChip } from '@/engine/web/widgets/marks';
import type { RosterForm, RosterResult } from '../../calls';
import {
  answerableTogether,
  doubtsIn,
  placeKey,
  type Alike,
  type Answer,
  type Answers,
  type Doubt,
} from './answers';
import { ChildQuestion, differenceLabel } from './ChildQuestion';

type OnAnswer = (given: readonly Answer[]) => void;

function classChange({ asking, candidate }: Alike, schoolType: SchoolType, say: Say): string {
  const { known, differing } = candidate;
  const { grade, className } = asking.child;
  return known && differing.join() === 'class'
    ? `${say(classLabel(known.schoolType, known.grade, known.className))} → ${say(classLabel(schoolType, grade, className))}`
    : '';
}

/** Rows that differ in the same detail, and among them those of one renamed class. */
function groupsOf(doubts: readonly Doubt[], schoolType: SchoolType, say: Say): [string, Alike[]][] {
  const byDetail = groupedBy(answerableTogether(doubts), ({ candidate }) =>
    say(differenceLabel(candidate.differing)),
  );
  return [...byDetail]
    .flatMap(([detail, rows]) => {
      const byClass = [...groupedBy(rows, (row) => classChange(row, schoolType, say))];
      const classes = byClass.filter(([change]) => change);
      const isOneClass = byClass.length === 1 && classes.length === 1;
      const groups: [string, Alike[]][] = isOneClass ? classes : [[detail, rows], ...classes];
      return groups;
    })
    .filter(([, rows]) => rows.length > 1);
}

function Groups(props: { groups: [string, Alike[]][]; onAnswer: OnAnswer }): ReactNode {
  const say = useSay();
  const answerAll = (label: Label, rows: readonly Alike[], same: boolean): ReactElement => (
    <Button
      size="small"
      onClick={() =>
        props.onAnswer(
          rows.map(({ doubt, asking, candidate }) => [
            doubt,
            asking,
            same ? candidate.childId : 'new',
          ]),
        )
      }
    >
      {say(label)}
    </Button>
  );
  return (
    <PagedTable
      title={['批量确认', 'Answer many at once']}
      items={props.groups}
      columns={[
        [['不同之处', 'Difference'], ([difference]) => difference],
        [['行数', 'Rows'], ([, rows]) => rows.length],
        [
          ['操作', 'Actions'],
          ([, rows]) => (
            <>
              {answerAll(['都是同一人', 'All the same children'], rows, true)}
              {answerAll(['都是另外的儿童', 'All other children'], rows, false)}
            </>
          ),
        ],
      ]}
    />
  );
}

interface DoubtsProps {
  readonly form: RosterForm;
  readonly result: RosterResult;
  readonly answers: Answers;
  readonly onAnswer: OnAnswer;
}

const OPEN = { tone: 'warning', label: ['不导入', 'Left out'] } as const;
const ANSWERED = { tone: 'success', label: ['已确认', 'Answered'] } as const;

export function Doubts({ form, result, answers, onAnswer }: DoubtsProps): ReactNode {
  const say = useSay();
  const { problems, schoolType } = result;
  const { modelId, matches } = form;
  const [openOnly, setOpenOnly] = useState(false);
  const doubts = useMemo(() => doubtsIn(problems, matches, answers), [problems, matches, answers]);
  const groups = useMemo(() => groupsOf(doubts, schoolType, say), [doubts, schoolType, say]);
  const open = doubts.filter((doubt) => doubt.open);
  const questions = (doubt: Doubt): ReactElement => (
    <Wrapped>
      <Box key={placeKey(doubt)} sx={{ display: 'grid', gap: 1, minWidth: 320 }}>
        {doubt.asked.map((asking) => (
          <ChildQuestion
            key={asking.question.kind}
            {...{ ...asking, modelId, schoolType }}
            answer={doubt.match}
            onAnswer={(match) => onAnswer([[doubt, asking, match]])}
          />
        ))}
      </Box>
    </Wrapped>
  );
  return (
    <>
      <PagedTable
        title={['需要确认的儿童', 'Children to decide on']}
        items={openOnly && open.length > 0 ? open : doubts}
        columns={[
          ...PLACE_COLUMNS,
          [['待确认事项', 'To decide'], questions],
          [['状态', 'State'], (doubt) => <ChoiceChip choice={doubt.open ? OPEN : ANSWERED} />],
        ]}
      >
        <Note
          severity={open.length > 0 ? 'warning' : 'success'}
          sx={{ mb: 1 }}
          text={
            open.length > 0
              ? [
                  `${open.length} 行尚未确认，不会导入。确认为同一人的，其本轮个案以名单为准。${groups.length > 0 ? '情况相同的行可在下方批量确认。' : ''}`,
                  `Rows that are undecided, and so not imported: ${open.length}. For the same child, this round's case takes the file's details.${groups.length > 0 ? ' Rows that are alike can be answered together, below.' : ''}`,
                ]
              : ['都已确认。', 'All are answered.']
          }
          action={
            open.length > 0 &&
            open.length < doubts.length && (
              <AlertButton
                label={openOnly ? ['显示全部', 'Show all'] : ['只看未确认的', 'Show only these']}
                onClick={() => setOpenOnly(!openOnly)}
              />
            )
          }
        />
      </PagedTable>
      <Groups groups={groups} onAnswer={onAnswer} />
    </>
  );
}
