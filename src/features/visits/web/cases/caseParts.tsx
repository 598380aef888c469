// The parts of a case that only staff see.
import Typography from '@mui/material/Typography';
import type { ReactElement, ReactNode } from 'react';
import { formatTime } from '../../../../config/calendar';
import { authorLabel } from '../../../../config/roles';
import { questionField } from '../../../../dental/answers';
import { classLabel } from '../../../../dental/child';
import { teethAlike } from '../../../../dental/describe';
import { Programme } from '../../../../dental/form';
import { useSay } from '../../../../engine/web/i18n/say';
import { cellOf } from '../../../../engine/web/kinds';
import { FieldValue } from '../../../../engine/web/kinds/FieldValue';
import type { Say } from '../../../../engine/web/kinds/renderer';
import { Pairs, Part } from '../../../../engine/web/widgets/Part';
import { caseResource } from '../../../../resources/case';
import type { Case } from '../../calls';

interface Props {
  readonly row: Case;
}

type Name = keyof typeof caseResource.fields;

export function valueOf(row: Case, name: Name): ReactNode {
  return <FieldValue inDetail cell={cellOf(row, name, caseResource.fields[name])} />;
}

function pairsOf(row: Case, say: Say, names: readonly Name[]): [string, ReactNode][] {
  return names.map((name) => [say(caseResource.fields[name].label), valueOf(row, name)]);
}

export function ChildPart({ row }: Props): ReactElement {
  const say = useSay();
  return (
    <Part title={['儿童信息', 'Child']}>
      <Pairs
        pairs={[
          ...pairsOf(row, say, [
            'name',
            'gender',
            'birthDate',
            'idCard',
            'guardianPhone',
            'schoolId',
          ]),
          [say(['班级', 'Class']), say(classLabel(row.schoolType, row.grade, row.className))],
          ...pairsOf(row, say, ['consent', 'consentDate']),
        ]}
      />
    </Part>
  );
}

function examFieldsOf({ form }: Case): Name[] {
  if (!form) {
    return ['absence'];
  }
  const treatment: Name[] =
    form.programme === Programme.fluoride
      ? ['contraindications', 'fluorideApplied', 'fluorideMethod', 'fluorideReason']
      : ['sealedTeeth'];
  return ['examinerId', 'examDate', 'operatorId', 'treatmentDate', ...treatment, 'pathogenIds'];
}

export function ExamPart({ row }: Props): ReactElement {
  const say = useSay();
  const teeth = teethAlike(row.teeth).map((line) => <div key={line[0]}>{say(line)}</div>);
  return (
    <Part title={['检查记录', 'Exam record']}>
      <Pairs
        pairs={[
          ...pairsOf(row, say, ['modelId', 'hospitalId', ...examFieldsOf(row)]),
          ...(teeth.length > 0 ? [[say(caseResource.fields.teeth.label), teeth] as const] : []),
          ...pairsOf(row, say, ['followUp', 'note']),
          [
            say(['最后修改', 'Last changed']),
            `${say(authorLabel(row.updatedBy))} ${formatTime(row.updatedAt)}`,
          ],
        ]}
      />
    </Part>
  );
}

/** From the case's own copy of the form, whatever has become of the question bank since. */
export function AnswersPart({ row: { form, answers } }: Props): ReactNode {
  const questions = form?.questions ?? [];
  const categories = [...new Set(questions.map(({ category }) => category))];
  return (
    questions.length > 0 && (
      <Part title={caseResource.fields.answers.label}>
        {categories.map((category) => (
          <div key={category}>
            <Typography variant="body2" component="h3" sx={{ fontWeight: 600, mt: 1 }}>
              {category}
            </Typography>
            <Pairs
              termWidth="50%"
              pairs={questions
                .filter((question) => question.category === category)
                .map((question) => {
                  const cell = {
                    field: questionField(question),
                    value: answers?.[question.id],
                    named: null,
                  };
                  return [question.text, <FieldValue key={question.id} inDetail cell={cell} />];
                })}
            />
          </div>
        ))}
      </Part>
    )
  );
}

export function PhotosPart({ row }: Props): ReactNode {
  return (
    row.photos.length > 0 && (
      <Part title={caseResource.fields.photos.label}>{valueOf(row, 'photos')}</Part>
    )
  );
}
