// The parts of a case that only staff see.
import { Box, Link, Typography } from '@mui/material';
import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import type { ReactElement, ReactNode } from 'react';
import { LinkBase } from 'react-admin';
import { authorLabel, formatTime, groupedBy, joinWithCommas, type Label } from '@/config';
import { call } from '@/dataProvider/client';
import { questionField } from '@/dental/answers';
import { classLabel } from '@/dental/child';
import { teethAlike } from '@/dental/describe';
import { Programme, roundLabel, type Question } from '@/dental/form';
import { teethCounting, teethWhere } from '@/dental/teeth';
import { namedSittings, shownTeeth, sittingWords } from '@/dental/treatments';
import { pathTo } from '@/engine/core/paths';
import { useSay, type Say } from '@/engine/web/i18n/say';
import { cellOf, FieldValue } from '@/engine/web/kinds';
import { Hint } from '@/engine/web/widgets/marks';
import { Pairs, Part } from '@/engine/web/widgets/Part';
import { Awaited } from '@/engine/web/widgets/Placeholder';
import { caseResource } from '@/resources/case';
import { VISIT_CALLS, withId, type Case, type PastExam } from '../../calls';
import { ToothChart } from '../teeth/ToothChart';

interface Props {
  readonly row: Case;
}

type Name = keyof typeof caseResource.fields;

export function caseValue(row: Case, name: Name): ReactNode {
  return <FieldValue inDetail cell={cellOf(row, name, caseResource.fields[name])} />;
}

function labelledValues(row: Case, say: Say, names: readonly Name[]): [string, ReactNode][] {
  return names.map((name) => [say(caseResource.fields[name].label), caseValue(row, name)]);
}

export function ChildPart({ row }: Props): ReactElement {
  const say = useSay();
  const document: Name[] = row.documentNumber ? ['documentType', 'documentNumber'] : [];
  return (
    <Part title={['儿童信息', 'Child']}>
      <Pairs
        pairs={[
          ...labelledValues(row, say, ['name', 'gender', 'birthDate', 'idCard', ...document]),
          ...labelledValues(row, say, ['guardianPhone', 'schoolId']),
          [say(['班级', 'Class']), say(classLabel(row.schoolType, row.grade, row.className))],
          ...labelledValues(row, say, ['consent', 'consentDate']),
        ]}
      />
    </Part>
  );
}

function examFieldNames(row: Case): Name[] {
  const { form } = row;
  if (!form) {
    return ['absence'];
  }
  const treatment: Name[] =
    form.programme === Programme.fluoride
      ? ['contraindications', 'fluorideApplied', 'fluorideMethod', 'fluorideReason']
      : ['sealedTeeth'];
  // Several sittings are listed one by one instead.
  const sitting: Name[] =
    namedSittings(row).length > 1 ? [] : ['operatorId', 'treatmentDate', 'material', 'batch'];
  return ['examinerId', 'examDate', ...sitting, ...treatment, 'pathogenIds'];
}

function sittingPairs(row: Case, say: Say): [string, ReactNode][] {
  const sittings = namedSittings(row);
  return (sittings.length > 1 ? sittings : []).map((sitting, index) => [
    say([`第 ${index + 1} 次操作`, `Sitting ${index + 1}`]),
    say(sittingWords(sitting)),
  ]);
}

export function ExamPart({ row }: Props): ReactElement {
  const say = useSay();
  const teeth = teethAlike(shownTeeth(row)).map((line) => <div key={line[0]}>{say(line)}</div>);
  return (
    <Part title={['检查记录', 'Exam record']}>
      <Pairs
        pairs={[
          ...labelledValues(row, say, ['modelId', 'hospitalId', ...examFieldNames(row)]),
          ...sittingPairs(row, say),
          ...(teeth.length > 0 ? [[say(caseResource.fields.teeth.label), teeth] as const] : []),
          ...labelledValues(row, say, ['followUp', 'note']),
          [
            say(['最后修改', 'Last changed']),
            `${say(authorLabel(row.updatedBy))} ${formatTime(row.updatedAt)}`,
          ],
        ]}
      />
    </Part>
  );
}

function answerPair(question: Question, { answers }: Case): [string, ReactNode] {
  const cell = { field: questionField(question), value: answers?.[question.id], named: null };
  return [question.text, <FieldValue key={question.id} inDetail cell={cell} />];
}

/** Uses the case's own copy of the form, because the question bank may have changed since. */
export function AnswersPart({ row }: Props): ReactNode {
  const byCategory = groupedBy(row.form?.questions ?? [], ({ category }) => category);
  return (
    byCategory.size > 0 && (
      <Part title={caseResource.fields.answers.label}>
        {[...byCategory].map(([category, questions]) => (
          <div key={category}>
            <Typography variant="body2" component="h3" sx={{ fontWeight: 600, mt: 1 }}>
              {category}
            </Typography>
            <Pairs termWidth="50%" pairs={questions.map((question) => answerPair(question, row))} />
          </div>
        ))}
      </Part>
    )
  );
}

export function PhotosPart({ row }: Props): ReactNode {
  return (
    row.photos.length > 0 && (
      <Part title={caseResource.fields.photos.label}>{caseValue(row, 'photos')}</Part>
    )
  );
}

/** A call about one case, made again when the case or its review changes. */
export function useCaseCall<Data>(
  method: 'GET' | 'POST',
  path: string,
  row: Case,
): UseQueryResult<Data> {
  return useQuery({
    queryKey: [path, row.id, row.version, row.verify],
    queryFn: ({ signal }) => call<Data>(method, withId(path, row.id), { signal, quiet: true }),
    gcTime: 0,
  });
}

function examSummary({ teeth, programme, fluorideApplied }: PastExam): Label {
  const decayed = teethCounting(teeth, 'decayed').length;
  const sealed = teethWhere(teeth, (tooth) => tooth.sealed || tooth.resealed).length;
  const fluoride: Label = fluorideApplied
    ? ['已涂氟', 'fluoride applied']
    : ['未涂氟', 'no fluoride'];
  return joinWithCommas([
    [`龋 ${decayed} 颗`, `${decayed} decayed`],
    programme === Programme.fluoride ? fluoride : [`封闭 ${sealed} 颗`, `${sealed} sealed`],
  ]);
}

const entry = {
  py: 1,
  '& + &': { borderTop: 1, borderColor: 'divider' },
  '& summary': { cursor: 'pointer', color: 'text.secondary', mt: 0.5 },
  '& figure': { maxWidth: 520, mx: 'auto' },
};

function HistoryEntry({ row, visit }: Props & { readonly visit: PastExam }): ReactElement {
  const current = visit.id === row.id;
  const say = useSay();
  const round = say(roundLabel(visit));
  return (
    <Box component="li" sx={entry} aria-current={current}>
      <Box sx={{ display: 'flex', flexWrap: 'wrap', alignItems: 'center', columnGap: 1.5 }}>
        <b>{visit.examDate}</b>
        {visit.id === null || current ? (
          <span>
            {round}
            {say(
              current
                ? ['（本次）', ' (this one)']
                : ['（其他机构或医生）', ' (outside your scope)'],
            )}
          </span>
        ) : (
          <Link component={LinkBase} to={pathTo(caseResource, 'show', visit.id)}>
            {round}
          </Link>
        )}
        <FieldValue
          cell={{ field: caseResource.fields.verify, value: visit.verify, named: null }}
        />
      </Box>
      <details>
        <summary>{say(examSummary(visit))}</summary>
        <ToothChart teeth={visit.teeth} />
      </details>
    </Box>
  );
}

export function HistoryPart({ row }: Props): ReactElement {
  const say = useSay();
  const history = useCaseCall<PastExam[]>('GET', VISIT_CALLS.history, row);
  return (
    <Part title={['历次检查', 'History']}>
      {!history.data && <Awaited query={history} />}
      {history.data?.length === 0 && (
        <Hint>{say(['这名儿童还没有检查记录', 'This child has not been examined before'])}</Hint>
      )}
      <Box component="ol" sx={{ m: 0, p: 0, listStyle: 'none' }}>
        {history.data?.map((visit, index) => (
          <HistoryEntry key={index} row={row} visit={visit} />
        ))}
      </Box>
    </Part>
  );
}
