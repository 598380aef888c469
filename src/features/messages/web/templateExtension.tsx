// The placeholder buttons and the preview of a template's form. A message's form uses them too.
import { Alert, Box, Chip, Typography } from '@mui/material';
import type { ReactElement } from 'react';
import { useFormContext } from 'react-hook-form';
import { today } from '@/config';
import type { Values } from '@/engine/core/resource';
import type { Extension } from '@/engine/web/extension';
import { useSay, type Say } from '@/engine/web/i18n/say';
import { asText } from '@/engine/web/kinds/renderer';
import { Hint } from '@/engine/web/widgets/marks';
import { wording } from '@/resources/pushTemplate';
import {
  fillIn,
  placeholderProblem,
  placeholdersFor,
  spellingOf,
  type Particulars,
  type Readers,
} from '../calls';

interface Props {
  readonly values: Values;
  /** Undefined for a template, which has no audience yet. */
  readonly readers?: Readers;
  /** A real recipient's values, in place of invented ones. */
  readonly sample?: Particulars | null;
}

function sampleParticulars(say: Say): Particulars {
  return {
    child: say(['王小明', 'Wang Xiaoming']),
    school: say(['示例小学', 'Example Primary School']),
    hospital: say(['示例口腔医院', 'Example Dental Hospital']),
    staff: say(['李华', 'Li Hua']),
    date: today(),
  };
}

/** Buttons that type a placeholder: at the caret if it is in the title or the text, else at the end. */
export function PlaceholderButtons({ values, readers }: Props): ReactElement {
  const say = useSay();
  const { setValue } = useFormContext<Values>();
  const insert = (spelt: string): void => {
    const box = document.activeElement as HTMLInputElement;
    const part = (['body', 'title'] as const).find(
      (name) => box.labels?.[0]?.textContent === say(wording[name].label),
    );
    if (part) {
      box.setRangeText(spelt, box.selectionStart ?? 0, box.selectionEnd ?? 0, 'end');
    }
    const text = part ? box.value : asText(values.body) + spelt;
    setValue(part ?? 'body', text, { shouldDirty: true, shouldValidate: true });
  };
  return (
    <Box sx={{ display: 'flex', flexWrap: 'wrap', alignItems: 'center', gap: 1 }}>
      <Hint>{say(['插入占位符', 'Insert a placeholder'])}</Hint>
      {placeholdersFor(readers).map((name) => (
        <Chip
          key={name}
          label={say(spellingOf(name))}
          // Keeps the focus, and so the caret, in the text box.
          onMouseDown={(event) => event.preventDefault()}
          onClick={() => insert(say(spellingOf(name)))}
        />
      ))}
    </Box>
  );
}

/** The title and text as a recipient will read them. */
export function TextPreview({ values, readers, sample }: Props): ReactElement {
  const say = useSay();
  const [title, body] = [asText(values.title), asText(values.body)];
  const problem = placeholderProblem(title, readers) ?? placeholderProblem(body, readers);
  const particulars = sample ?? sampleParticulars(say);
  const heading = say(
    sample
      ? ['预览（第一位接收人）', 'Preview, for the first recipient']
      : ['预览（示例数据）', 'Preview, with sample data'],
  );
  return (
    <Box
      component="section"
      aria-label={heading}
      sx={{
        display: 'grid',
        gap: 0.5,
        p: 2,
        borderRadius: 1,
        bgcolor: 'action.hover',
        overflowWrap: 'anywhere',
      }}
    >
      <Typography variant="caption" color="textSecondary">
        {heading}
      </Typography>
      <Typography sx={{ fontWeight: 600 }}>{fillIn(title, particulars)}</Typography>
      <Typography color={body ? undefined : 'textSecondary'} sx={{ whiteSpace: 'pre-wrap' }}>
        {fillIn(body, particulars) ||
          say(['填写内容后在此显示', 'The text shows here as you type'])}
      </Typography>
      {problem && (
        <Alert severity="warning" role="status">
          {say(problem)}
        </Alert>
      )}
    </Box>
  );
}

export const templateExtension: Extension = {
  UnderForm: ({ values }) => (
    <Box sx={{ display: 'grid', gap: 1.5, mb: 2 }}>
      <PlaceholderButtons values={values} />
      <TextPreview values={values} />
    </Box>
  ),
  UnderDetail: ({ values }) => (
    <Box sx={{ mt: 2 }}>
      <TextPreview values={values} />
    </Box>
  ),
};
