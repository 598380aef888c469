// Shows a preview of the exam form under a model type's form and details.
import { Box, Typography } from '@mui/material';
import { useId, useState, type KeyboardEvent, type ReactElement } from 'react';
import { useGetMany } from 'react-admin';
import type { Label } from '@/config';
import type { Answers } from '@/dental/answers';
import { chartsWholeMouth, Programme, questionsIn } from '@/dental/form';
import { codeFor, type Teeth } from '@/dental/teeth';
import type { RowOf, Values, ValuesOf } from '@/engine/core/resource';
import type { Extension } from '@/engine/web/extension';
import { useSay } from '@/engine/web/i18n/say';
import { Hint, Swatch } from '@/engine/web/widgets/marks';
import type { modelType } from '@/resources/modelType';
import { question } from '@/resources/question';
import { QuestionInputs } from '../charting/QuestionInputs';
import { ToothChart } from '../teeth/ToothChart';

type Design = ValuesOf<typeof modelType>;

const frame = {
  display: 'grid',
  gridTemplateColumns: 'minmax(0, 1fr)',
  gap: 1.5,
  my: 2,
  p: { xs: 1.5, sm: 2 },
  border: 1,
  borderColor: 'divider',
  borderRadius: 1,
  typography: 'body2',
};

function sealantTargets({ type, targetTeeth }: Design): readonly number[] {
  return type === Programme.sealant ? targetTeeth.map(Number) : [];
}

function whatIsCharted(design: Design): Label {
  const targets = sealantTargets(design);
  const [zh, en] = [targets.join('、'), targets.join(', ')];
  if (chartsWholeMouth(design)) {
    return zh
      ? [`须记录全口牙齿，可封闭 ${zh}。`, `The whole mouth must be charted; ${en} may be sealed.`]
      : ['须记录全口牙齿。', 'The whole mouth must be charted.'];
  }
  return zh
    ? [`须记录目标牙 ${zh}。`, `The target teeth must be charted: ${en}.`]
    : ['没有必须记录的牙齿。', 'No tooth has to be charted.'];
}

/** The target teeth as a typical child has them: sound, and ready to be sealed. */
function sampleTeeth(design: Design): Teeth {
  return Object.fromEntries(
    sealantTargets(design).map((tooth) => [
      tooth,
      { code: codeFor(tooth, 'sound') ?? '', indicated: true },
    ]),
  );
}

/** The preview is inside the model type's form, so Enter in a trial answer would save that form. */
function blockEnter(event: KeyboardEvent): void {
  if (event.key === 'Enter' && event.target instanceof HTMLInputElement) {
    event.preventDefault();
  }
}

/** The exam form as doctors will get it, drawn with the exam sheet's own parts. */
function FormPreview({ values }: { readonly values: Values }): ReactElement {
  const design = values as Design;
  const say = useSay();
  const id = useId();
  const [answers, setAnswers] = useState<Answers>({});
  const ids = design.questionIds;
  const { data: bank = [] } = useGetMany<RowOf<typeof question>>(
    question.name,
    { ids: ids.toSorted((one, other) => one - other) },
    { enabled: ids.length > 0, placeholderData: (earlier) => earlier },
  );
  return (
    <Box component="section" aria-labelledby={id} sx={frame} onKeyDown={blockEnter}>
      <Typography id={id} variant="h3" component="h2">
        <Swatch colour={design.color} />
        {say(['检查表预览', 'Exam form preview'])}
      </Typography>
      <Hint>
        {say(
          design.type
            ? whatIsCharted(design)
            : ['选择项目后显示牙位图。', 'Choose the programme to see its tooth chart.'],
        )}
      </Hint>
      {Boolean(design.type) && (
        <Box sx={{ width: '100%', maxWidth: 640, mx: 'auto' }}>
          <ToothChart
            teeth={sampleTeeth(design)}
            dentition={design.type === Programme.sealant ? 'mixed' : 'primary'}
          />
        </Box>
      )}
      <QuestionInputs questions={questionsIn(bank, ids)} answers={answers} onChange={setAnswers} />
    </Box>
  );
}

export const modelTypeExtension: Extension = { UnderForm: FormPreview, UnderDetail: FormPreview };
