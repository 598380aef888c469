import { Alert, AlertTitle, Box, Checkbox, FormControlLabel, Typography } from '@mui/material';
import type { ReactElement, ReactNode } from 'react';
import { verbatim, type Label } from '@/config';
import { classLabel } from '@/dental/child';
import { roundLabel } from '@/dental/form';
import { useSay } from '@/engine/web/i18n/say';
import { Hint } from '@/engine/web/widgets/marks';
import type { ErasurePlan, FoundChild, PlannedCase } from '../calls';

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
    '学校的名单：请学校去掉该儿童。到下一学年结束前，再次导入会被提示，此后会重新登记。',
    "The school's roster. Ask the school to remove the child. Importing them again is reported until the next school year ends, and after that enrols them anew.",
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

export function ChildSummary({ found }: { readonly found: FoundChild }): ReactElement {
  const say = useSay();
  const { names, birthDate, places, cases, bookings, formerRecords } = found;
  const [name, ...earlier] = names;
  const facts: (Label | false)[] = [
    earlier.length > 0 && [`曾登记为${earlier.join('、')}`, `once ${earlier.join(', ')}`],
    birthDate !== null && [`${birthDate} 出生`, `born ${birthDate}`],
    cases === 0 && [places.join('、'), places.join(', ')],
    cases > 0 && [`${cases} 条个案`, `cases: ${cases}`],
    bookings > 0 && [`${bookings} 条预约`, `bookings: ${bookings}`],
    formerRecords > 0 && [
      `${formerRecords} 条已删除或已修改的记录`,
      `deleted or edited records: ${formerRecords}`,
    ],
  ];
  return (
    <Box component="span" sx={{ display: 'block', py: 0.5, typography: 'body2' }}>
      <b>{name}</b> · {facts.flatMap((fact) => (fact ? say(fact) : [])).join(' · ')}
    </Box>
  );
}

function CaseSummary({ row }: { readonly row: PlannedCase }): ReactElement {
  const say = useSay();
  const { place, examDate, photos, schoolType, grade, className } = row;
  const facts: Label[] = [
    verbatim(place),
    classLabel(schoolType, grade, className),
    examDate ? [`${examDate} 检查`, `examined ${examDate}`] : ['未检查', 'not examined'],
    [`${photos} 张照片`, `photos: ${photos}`],
  ];
  return (
    <Box component="span" sx={{ display: 'block', pb: 0.5, pl: 1.5, typography: 'body2' }}>
      {say(roundLabel(row))}
      <Box component="span" sx={{ display: 'block', color: 'text.secondary' }}>
        {facts.map((fact) => say(fact)).join(' · ')}
      </Box>
    </Box>
  );
}

/** A child, with those of `cases` that are theirs. */
function WithCases(props: {
  readonly found: FoundChild;
  readonly cases: readonly PlannedCase[];
}): ReactElement {
  const theirs = props.cases.filter(({ childId }) => childId === props.found.childId);
  return (
    <>
      <ChildSummary found={props.found} />
      {theirs.map((row) => (
        <CaseSummary key={row.id} row={row} />
      ))}
    </>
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

function describeTotals({ cases, bookings, coupons, signUps }: ErasurePlan): Label {
  const photos = cases.reduce((sum, row) => sum + row.photos, 0);
  const [zh, en] =
    coupons > 0 ? [`、${coupons} 张优惠券上的手机号`, `, phones on coupons: ${coupons}`] : ['', ''];
  const joined = signUps > 0 ? [`、${signUps} 条活动报名`, `, sign-ups: ${signUps}`] : ['', ''];
  return [
    `将删除：${cases.length} 条个案的身份信息、${photos} 张照片、${bookings} 条预约${zh}${joined[0]}`,
    `To be erased. Cases: ${cases.length}, photos: ${photos}, bookings: ${bookings}${en}${joined[1]}`,
  ];
}

interface Props {
  readonly plan: ErasurePlan;
  /** The ids of the children that the admin has ticked. */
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
          {plan.children.map((found) => (
            <WithCases key={found.childId} found={found} cases={plan.cases} />
          ))}
        </Box>
        <Hint>
          {say([
            '姓名、性别、出生日期、证件号码、家长电话、班级、问卷、备注和照片都将删除，日志、消息和督导中的也一样，家长链接随即失效。牙位和操作记录保留，统计数字不变。',
            "Name, gender, birth date, numbers, phone, class, answers, notes and photos go, from logs, messages and supervisions too, and parents' links stop working. Teeth and treatments stay, so no figure changes.",
          ])}
        </Hint>
      </Section>
      {plan.lookalikeChildren.length > 0 && (
        <Section
          title={[
            '以下记录可能也是该儿童的，如是请勾选',
            'These may be the same child. Tick those that are',
          ]}
        >
          {plan.lookalikeChildren.map((found) => (
            <FormControlLabel
              key={found.childId}
              sx={{ display: 'flex' }}
              label={<WithCases found={found} cases={plan.lookalikes} />}
              control={<Checkbox size="small" />}
              checked={also.includes(found.childId)}
              onChange={(_, on) =>
                onAlso(on ? [...also, found.childId] : also.filter((id) => id !== found.childId))
              }
            />
          ))}
        </Section>
      )}
    </>
  );
}
