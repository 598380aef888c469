// The children that a file gives, and what becomes of each.
import { Box } from '@mui/material';
import { useState, type ReactElement, type ReactNode } from 'react';
import { genders, labelOf, type Label } from '@/config';
import { consents } from '@/dental/case';
import { classLabel, documentTypes } from '@/dental/child';
import { useSay } from '@/engine/web/i18n/say';
import { PagedTable, PLACE_COLUMNS } from '@/engine/web/import/PagedTable';
import { AlertButton, Note, type OutcomeLook } from '@/engine/web/import/preview';
import { ChoiceChip } from '@/engine/web/widgets/marks';
import { childFields, examFields } from '@/resources/case';
import type { Case, ChildDetails, Outcome, RosterResult } from '../../calls';
import { maskedOnce } from './ChildQuestion';

type Listed = RosterResult['children'][number];

export const OUTCOMES: Readonly<Record<Outcome, OutcomeLook>> = {
  added: { label: ['新增', 'New'], tone: 'success' },
  moved: { label: ['从其他模型转入', 'Moved from another model'], tone: 'info' },
  present: { label: ['已在名单中', 'Already here'], tone: 'neutral' },
};

export function isChanged({ replaces }: Listed): boolean {
  return Object.keys(replaces).length > 0;
}

function Change({ from, to }: { readonly from: string; readonly to: string }): ReactElement {
  return (
    <>
      <Box
        component="del"
        sx={{ color: 'text.secondary', textDecoration: from === '–' ? 'none' : undefined }}
      >
        {from}
      </Box>
      {' → '}
      <Box component="ins" sx={{ display: 'block', fontWeight: 600, textDecoration: 'none' }}>
        {to}
      </Box>
    </>
  );
}

type Column = readonly [Label, (child: Listed) => ReactNode];

/** A column of these fields, which shows old → new where the row replaces one. */
function detail(
  names: readonly [keyof ChildDetails, ...(keyof ChildDetails)[]],
  show: (child: Partial<ChildDetails>) => string | null | undefined,
): Column {
  const cell = (child: Listed): ReactNode => {
    const to = show(child) ?? '–';
    const isReplaced = names.some((name) => name in child.replaces);
    return isReplaced ? <Change from={show({ ...child, ...child.replaces }) ?? '–'} to={to} /> : to;
  };
  return [childFields[names[0]].label, cell];
}

/** A file does not undo a refusal, and its refusal of a consent that was given withdraws it. */
function Consent({ child: { consent, outcome, replaces } }: { child: Listed }): ReactNode {
  const say = useSay();
  const word = (value: Case['consent']): string => say(labelOf(consents, value));
  const was = replaces.consent as Case['consent'] | undefined;
  if (!consent || outcome === 'added') {
    return consent ? word(consent) : '–';
  }
  return was ? (
    <Change from={word(was)} to={word(was === 'given' ? 'withdrawn' : consent)} />
  ) : (
    say(['不变', 'As it is'])
  );
}

const OUT_OF_AGE = { tone: 'warning', label: ['年龄不符', 'Out of age'] } as const;
const CHANGED = { tone: 'info', label: ['资料变更', 'Details change'] } as const;

const OUTCOME_COLUMN: Column = [
  ['结果', 'Outcome'],
  (child) => (
    <>
      <ChoiceChip
        choice={child.outcome === 'present' && isChanged(child) ? CHANGED : OUTCOMES[child.outcome]}
      />
      {child.outOfAge && <ChoiceChip choice={OUT_OF_AGE} />}
    </>
  ),
];

export function Children({
  result: { children, schoolType },
}: {
  result: RosterResult;
}): ReactElement {
  const say = useSay();
  const subsets = {
    changed: children.filter(isChanged),
    warned: children.filter(({ outOfAge }) => outOfAge),
  };
  const [chosen, setChosen] = useState<keyof typeof subsets>();
  const note = (subset: keyof typeof subsets, text: Label): ReactNode =>
    subsets[subset].length > 0 && (
      <Note
        severity={subset === 'warned' ? 'warning' : 'info'}
        sx={{ mb: 1 }}
        text={text}
        action={
          <AlertButton
            label={chosen === subset ? ['显示全部', 'Show all'] : ['只看这些', 'Show only these']}
            onClick={() => setChosen(chosen === subset ? undefined : subset)}
          />
        }
      />
    );
  const document = detail(
    ['documentNumber', 'documentType'],
    ({ documentType: type, documentNumber: number }) =>
      type && number && `${say(labelOf(documentTypes, type))} ${maskedOnce(number)}`,
  );
  const consent: Column = [examFields.consent.label, (child) => <Consent child={child} />];
  const { changed, warned } = subsets;
  return (
    <PagedTable
      title={['名单预览', 'Roster preview']}
      items={chosen && subsets[chosen].length > 0 ? subsets[chosen] : children}
      columns={[
        ...PLACE_COLUMNS,
        detail(['name'], ({ name }) => name),
        detail(['gender'], ({ gender }) => say(labelOf(genders, gender))),
        detail(['birthDate'], ({ birthDate }) => birthDate),
        detail(['idCard'], ({ idCard }) => maskedOnce(idCard)),
        ...(children.some(({ documentNumber }) => documentNumber) ? [document] : []),
        detail(['className', 'grade'], ({ grade = null, className = null }) =>
          say(classLabel(schoolType, grade, className)),
        ),
        detail(['guardianPhone'], ({ guardianPhone }) => maskedOnce(guardianPhone)),
        ...(children.some((child) => child.consent) ? [consent] : []),
        OUTCOME_COLUMN,
      ]}
    >
      {note('changed', [
        `${changed.length} 名儿童的资料将按名单更新。空白的单元格不改变原有内容。`,
        `Children whose details the file changes: ${changed.length}. An empty cell changes nothing.`,
      ])}
      {note('warned', [
        `${warned.length} 名儿童不在本项目的年龄范围内。请核对出生日期；他们仍会导入。`,
        `Children outside the programme's ages: ${warned.length}. Check their birth dates; they are still imported.`,
      ])}
    </PagedTable>
  );
}
