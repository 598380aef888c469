// The placeholder buttons and the preview of a template's form. A message's form uses them too.
import { Alert, Box, Chip, Typography } from '@mui/material';
import { useQuery } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import { useFormContext } from 'react-hook-form';
import { FAMILIES_PATH, today } from '@/config';
import { call } from '@/dataProvider/client';
import type { Values } from '@/engine/core/resource';
import type { Extension } from '@/engine/web/extension';
import { useSay } from '@/engine/web/i18n/say';
import { asText } from '@/engine/web/kinds/renderer';
import { Hint } from '@/engine/web/widgets/marks';
import { publicLink } from '@/features/families/web';
import { wording } from '@/resources/pushTemplate';
import {
  fillIn,
  placeholderProblem,
  placeholdersFor,
  PUSH_CALLS,
  sampleParticulars,
  SERVICE_NAMES,
  spellingOf,
  textToApprove,
  type Particulars,
  type Readers,
  type SiteChannels,
} from '../calls';

interface Props {
  readonly values: Values;
  /** Undefined for a template, which has no audience yet. */
  readonly readers?: Readers;
  /** A real recipient's values, in place of invented ones. */
  readonly sample?: Particulars | null;
}

function useChannels(): SiteChannels | undefined {
  return useQuery({
    queryKey: ['channels'],
    queryFn: () => call<SiteChannels>('GET', PUSH_CALLS.channels, { quiet: true }),
  }).data;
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
  const link = publicLink(`${FAMILIES_PATH}/…`);
  const particulars = { ...(sample ?? sampleParticulars(say, today())), link };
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

/** The text as the site's SMS service must approve it, and what its variables can hold. */
function SmsHelp({ values }: Props): ReactElement | null {
  const say = useSay();
  const sms = useChannels()?.sms;
  if (!sms) {
    return null;
  }
  const [zh, en] = SERVICE_NAMES[sms.name];
  const limit = sms.variableLength;
  return (
    <Alert severity="info" sx={{ overflowWrap: 'anywhere' }}>
      {say([
        `要作为短信发给家长，请把下面的文字交${zh}审核，通过后填写短信模板编号。每个变量最多${limit}个字，不能是链接。`,
        `To go to guardians by SMS, this text must be approved by ${en}. Then give its SMS template id. A variable holds ${limit} characters, and no link.`,
      ])}
      {sms.name === 'aliyun' &&
        say([
          '审核时用了别的变量名的，请按顺序填入短信变量名。',
          ' If it was approved with other variable names, give those in order.',
        ])}
      <Typography sx={{ mt: 1, whiteSpace: 'pre-wrap', userSelect: 'all' }}>
        {textToApprove(asText(values.body), asText(values.smsVariables), sms.name)}
      </Typography>
    </Alert>
  );
}

export const templateExtension: Extension = {
  UnderForm: ({ values }) => (
    <Box sx={{ display: 'grid', gap: 1.5, mb: 2 }}>
      <PlaceholderButtons values={values} />
      <TextPreview values={values} />
      <SmsHelp values={values} />
    </Box>
  ),
  UnderDetail: ({ values }) => (
    <Box sx={{ mt: 2 }}>
      <TextPreview values={values} />
    </Box>
  ),
};
