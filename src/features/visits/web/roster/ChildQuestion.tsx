// What a roster, a walk-in and an arrival ask about a child who cannot simply be enrolled.
import { Box, Button } from '@mui/material';
import { useMutation } from '@tanstack/react-query';
import { Fragment, type ReactElement } from 'react';
import { genders, joinWithCommas, labelOf, type Label, type SchoolType } from '@/config';
import { callOnce } from '@/dataProvider/callOnce';
import { announceWrite } from '@/dataProvider/rows';
import { classLabel } from '@/dental/child';
import { DETAILS, type Detail } from '@/dental/matching';
import { mask } from '@/engine/core/formats';
import { only } from '@/engine/core/record';
import type { ApiError } from '@/engine/web/api/ApiError';
import { toast } from '@/engine/web/feedback';
import { useSay } from '@/engine/web/i18n/say';
import { Hint, ToneChip } from '@/engine/web/widgets/marks';
import { caseResource, childFields } from '@/resources/case';
import {
  VISIT_CALLS,
  withId,
  type Candidate,
  type ChildDetails,
  type Question,
  type Settlement,
  type TransferAsked,
} from '../../calls';

export interface Asked {
  readonly question: Question;
  /** Why the server did not enrol the child. */
  readonly message: string;
}

export function askedIn({ body: { question, errors = {} } }: ApiError): Asked | undefined {
  return question && { question: question as Question, message: Object.values(errors).join() };
}

export function differenceLabel(differing: readonly Detail[]): Label {
  const [zh, en] = joinWithCommas(differing.map((detail) => DETAILS[detail]));
  return zh ? [`${zh}不同`, `Another ${en}`] : ['没有不同之处', 'Nothing differs'];
}

/** What a file gives is whole, and what the server tells of a case is masked already. */
export function maskedOnce(text: string | null | undefined): string | null | undefined {
  return text && !text.includes('*') ? mask(text) : text;
}

interface Props extends Asked {
  readonly modelId: number;
  readonly schoolType: SchoolType | null;
  readonly child: Partial<ChildDetails>;
  /** The answer so far. */
  readonly answer?: Settlement;
  readonly disabled?: boolean;
  /** Undefined takes the answer back. After a transfer, the answer so far is given again. */
  readonly onAnswer: (answer: Settlement | undefined) => void;
}

interface ChoiceProps extends Pick<Props, 'disabled' | 'onAnswer'> {
  readonly label: Label;
  readonly value: Settlement;
  readonly chosen: boolean;
}

function Choice({ label, value, chosen, disabled, onAnswer }: ChoiceProps): ReactElement {
  return (
    <Button
      size="small"
      variant={chosen ? 'contained' : 'outlined'}
      aria-pressed={chosen}
      disabled={disabled}
      // The question may appear under the second click of a double click that raised it.
      onClick={({ detail }) => detail < 2 && onAnswer(chosen ? undefined : value)}
    >
      {useSay()(label)}
    </Button>
  );
}

const facts = {
  display: 'flex',
  flexWrap: 'wrap',
  columnGap: 1.5,
  '& mark': { px: 0.5, mx: -0.5, borderRadius: 0.5, bgcolor: '#ffe58f', fontWeight: 600 },
};

interface FactsProps extends Pick<Props, 'child' | 'schoolType'> {
  readonly differing: readonly Detail[];
}

function Facts({ child, schoolType, differing }: FactsProps): ReactElement {
  const say = useSay();
  const { name, gender = null, birthDate, grade = null, className = null, guardianPhone } = child;
  const texts: Record<Detail, string | null | undefined> = {
    name,
    gender: gender === null ? null : say(labelOf(genders, gender)),
    birthDate,
    class: say(classLabel(schoolType, grade, className)),
    guardianPhone: maskedOnce(guardianPhone),
  };
  return (
    <Box sx={facts}>
      {(Object.keys(texts) as Detail[]).map((detail) => {
        const Tag = differing.includes(detail) ? 'mark' : 'span';
        return texts[detail] && <Tag key={detail}>{texts[detail]}</Tag>;
      })}
    </Box>
  );
}

function Known({ candidate: { known, differing } }: { candidate: Candidate }): ReactElement {
  const say = useSay();
  const difference = say(differenceLabel(differing));
  return known ? (
    <div>
      <Facts child={known} schoolType={known.schoolType} differing={differing} />
      <Hint>{`${difference} · ${known.model}`}</Hint>
    </div>
  ) : (
    <div>
      {difference}
      <Hint>{say(['其记录不在您的可见范围内', 'Their record is outside your scope'])}</Hint>
    </div>
  );
}

const comparison = {
  display: 'grid',
  gridTemplateColumns: 'auto minmax(0, 1fr) auto',
  alignItems: 'center',
  gap: '6px 12px',
  typography: 'body2',
};

function Perhaps(props: Props & Extract<Question, { kind: 'perhaps' }>): ReactElement {
  const { candidates, sharesNumber, answer } = props;
  const say = useSay();
  return (
    <Box sx={comparison}>
      <Hint>{say(['本次', 'Given'])}</Hint>
      <Facts
        {...props}
        schoolType={props.schoolType ?? candidates[0]?.known?.schoolType ?? null}
        differing={candidates.flatMap(({ differing }) => differing)}
      />
      <Choice
        {...props}
        label={['另一名儿童', 'Another child']}
        value="new"
        chosen={typeof answer === 'string'}
      />
      {candidates.map((candidate) => (
        <Fragment key={candidate.childId}>
          <Hint>{say(['已有', 'Known'])}</Hint>
          <Known candidate={candidate} />
          <Choice
            {...props}
            label={['同一人', 'Same child']}
            value={candidate.childId}
            chosen={answer === candidate.childId}
          />
        </Fragment>
      ))}
      {sharesNumber && (
        <Hint sx={{ gridColumn: '2 / -1' }}>
          {say([
            '证件号码相同。如果不是同一人，其中一个号码有误，请先核对。',
            'The number is the same. If they are two children, one number is wrong: check it first.',
          ])}
        </Hint>
      )}
    </Box>
  );
}

function TransferButton({ modelId, child, answer, disabled, onAnswer }: Props): ReactElement {
  const say = useSay();
  const { mutate, isPending, data } = useMutation({
    mutationFn: () =>
      callOnce<TransferAsked>('POST', withId(VISIT_CALLS.askTransfer, modelId), {
        body: { ...only(child, (name) => name in childFields), match: answer },
      }),
    onSuccess({ done }) {
      announceWrite(caseResource.name);
      if (done) {
        // All else in a preview waits for 确认导入, so this must say that it has happened.
        toast(
          say([
            `“${child.name}”已转入本模型。如需退回，请在其个案中转学`,
            `“${child.name}” has been transferred to this model. To take that back, transfer the case again`,
          ]),
          'success',
        );
        onAnswer(answer);
      }
    },
  });
  return data && !data.done ? (
    <ToneChip tone="info">{say(['已申请，等待对方同意', 'Asked: waiting for agreement'])}</ToneChip>
  ) : (
    <Button
      size="small"
      variant="outlined"
      disabled={disabled || isPending}
      onClick={() => mutate()}
    >
      {say(['申请转入', 'Ask for a transfer'])}
    </Button>
  );
}

export function ChildQuestion(props: Props): ReactElement {
  const { question, message, answer } = props;
  const say = useSay();
  if (question.kind === 'perhaps') {
    return <Perhaps {...props} {...question} />;
  }
  return (
    <Box sx={comparison}>
      <Hint>{say(['本次', 'Given'])}</Hint>
      <div>
        <Facts {...props} differing={[]} />
        <Hint>{message}</Hint>
      </div>
      {question.kind === 'transfer' ? (
        <TransferButton {...props} />
      ) : (
        <Choice
          {...props}
          label={['重新登记', 'Enrol again']}
          value="again"
          chosen={answer === 'again'}
        />
      )}
    </Box>
  );
}

/** Stands above the question where there is only one child. */
export function questionTitle({ kind }: Question): Label {
  return kind === 'perhaps'
    ? [
        '这是已登记过的儿童吗？如是同一人，本轮个案以本次填写的资料为准。',
        "Is this a child who is known already? If so, this round's case takes the details given now.",
      ]
    : ['尚未登记这名儿童。', 'The child has not been enrolled.'];
}
