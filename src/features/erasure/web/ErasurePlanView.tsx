import { Alert, AlertTitle, Box, Checkbox, FormControlLabel, Typography } from '@mui/material';
import type { ReactElement, ReactNode } from 'react';
import { verbatim, type Label } from '@/config';
import { classLabel } from '@/dental/child';
import { roundLabel } from '@/dental/form';
import { useSay } from '@/engine/web/i18n/say';
import { Hint } from '@/engine/web/widgets/marks';
import type { ErasurePlan, PlannedCase } from '../calls';

/** Shown for every child. Showing it only where other records exist would reveal that they do. */
const BEYOND_REACH: readonly Label[] = [
  [
    '您权限之外的记录（其他医院、其他地区或另一版本）：无论有没有，这里都不显示、不删除。请询问孩子还在哪里做过检查，并转请那里或上级的管理员办理。',
    'Records beyond your rights (another hospital, region or edition). Whether there are any or not, they are neither shown nor erased. Ask where else the child was seen, and pass the request on.',
  ],
  [
    '此前的备份、导出的文件、打印件和已发出的短信。',
    'Earlier backups, exported files, paper, and texts that have been sent.',
  ],
  [
    '学校的名单：请学校去掉该儿童，否则再次导入会重新登记。',
    "The school's roster. Unless the school removes the child, importing it again enrols them anew.",
  ],
];

export function BeyondReach(): ReactElement {
  const say = useSay();
  return (
    <Alert severity="warning">
      <AlertTitle>
        {say(['答复家长时请说明，以下内容不在此列', 'Tell the guardian what this does not reach'])}
      </AlertTitle>
      <Box component="ul" sx={{ m: 0, pl: 2 }}>
        {BEYOND_REACH.map((line) => (
          <li key={line[1]}>{say(line)}</li>
        ))}
      </Box>
    </Alert>
  );
}

function CaseSummary({ row }: { readonly row: PlannedCase }): ReactElement {
  const say = useSay();
  const { name, place, examDate, photos, schoolType, grade, className } = row;
  const facts: Label[] = [
    verbatim(place),
    classLabel(schoolType, grade, className),
    examDate ? [`${examDate} 检查`, `examined ${examDate}`] : ['未检查', 'not examined'],
    [`${photos} 张照片`, `photos: ${photos}`],
  ];
  return (
    <Box component="span" sx={{ display: 'block', py: 0.5, typography: 'body2' }}>
      <b>{name}</b> · {say(roundLabel(row))}
      <Box component="span" sx={{ display: 'block', color: 'text.secondary' }}>
        {facts.map((fact) => say(fact)).join(' · ')}
      </Box>
    </Box>
  );
}

function Section(props: { readonly title: Label; readonly children: ReactNode }): ReactElement {
  const title = useSay()(props.title);
  return (
    <section aria-label={title}>
      <Typography variant="body2" component="h3" sx={{ fontWeight: 600, mb: 0.5 }}>
        {title}
      </Typography>
      {props.children}
    </section>
  );
}

function describeTotals({ cases, bookings, coupons }: ErasurePlan): Label {
  const photos = cases.reduce((sum, row) => sum + row.photos, 0);
  const [zh, en] =
    coupons > 0 ? [`、${coupons} 张优惠券上的手机号`, `, phones on coupons: ${coupons}`] : ['', ''];
  return [
    `将删除：${cases.length} 条个案的身份信息、${photos} 张照片、${bookings} 条预约${zh}`,
    `To be erased. Cases: ${cases.length}, photos: ${photos}, bookings: ${bookings}${en}`,
  ];
}

interface Props {
  readonly plan: ErasurePlan;
  /** The lookalikes that the admin has ticked. */
  readonly also: readonly number[];
  readonly onAlso: (also: readonly number[]) => void;
}

/** What an erasure would remove, and what it would keep. */
export function ErasurePlanView({ plan, also, onAlso }: Props): ReactElement {
  const say = useSay();
  return (
    <>
      <Section title={describeTotals(plan)}>
        <Box sx={{ px: 1.5, py: 0.5, mb: 1, border: 1, borderColor: 'divider', borderRadius: 1 }}>
          {plan.cases.map((row) => (
            <CaseSummary key={row.id} row={row} />
          ))}
        </Box>
        <Hint>
          {say([
            '姓名、性别、出生日期、身份证号、家长电话、班级、问卷、备注和照片都将删除，日志、消息和督导中的也一样，家长链接随即失效。牙位和操作记录保留，统计数字不变。',
            "Name, gender, birth date, ID number, phone, class, answers, notes and photos go, from logs, messages and supervisions too, and parents' links stop working. Teeth and treatments stay, so no figure changes.",
          ])}
        </Hint>
      </Section>
      {plan.lookalikes.length > 0 && (
        <Section
          title={[
            '以下个案的姓名、性别和出生日期相同，如是同一名儿童请勾选',
            'These have the same name, gender and birth date. Tick those that are this child',
          ]}
        >
          {plan.lookalikes.map((row) => (
            <FormControlLabel
              key={row.id}
              sx={{ display: 'flex' }}
              label={<CaseSummary row={row} />}
              control={<Checkbox size="small" />}
              checked={also.includes(row.id)}
              onChange={(_, on) =>
                onAlso(on ? [...also, row.id] : also.filter((id) => id !== row.id))
              }
            />
          ))}
        </Section>
      )}
    </>
  );
}
