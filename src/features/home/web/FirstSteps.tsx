import CheckCircle from '@mui/icons-material/CheckCircle';
import { Avatar, Box, Paper, Typography } from '@mui/material';
import type { ReactNode } from 'react';
import type { Label } from '@/config';
import { useSay } from '@/engine/web/i18n/say';
import { resources } from '@/resources';
import { FIRST_STEPS, type FirstStep } from '../calls';
import { Line, LinkButton } from './Line';

const WORDS: Readonly<Record<FirstStep, readonly [title: Label, why: Label]>> = {
  hospital: [
    ['添加医院', 'Add a hospital'],
    [
      '承担项目的医疗机构。主院区和科室会自动建好。',
      'It does the work. Its main campus and department are made for you.',
    ],
  ],
  doctor: [
    ['添加医生', 'Add its doctors'],
    [
      '每位医生会得到一次性密码，用手机号登录。',
      'Each gets a one-time password, and signs in by mobile number.',
    ],
  ],
  school: [
    ['添加学校', 'Add the schools'],
    ['要前往的小学和幼儿园。', 'The primary schools and kindergartens to be visited.'],
  ],
  model: [
    ['安排第一次检查', 'Plan the first visit'],
    [
      '新建模型，选好学校、日期和医生，再导入学生名单。',
      'Make a model with a school, dates and doctors, then import its roster.',
    ],
  ],
};

/** What an admin with no model yet has to do, with the next step picked out. */
export function FirstSteps({ done }: { readonly done: Record<FirstStep, boolean> }): ReactNode {
  const say = useSay();
  const next = FIRST_STEPS.find((step) => !done[step]);
  const heading = say(['开始使用', 'Getting started']);
  return (
    <Paper component="section" aria-label={heading} sx={{ p: { xs: 2, sm: 3 } }}>
      <Typography component="h2" variant="h6">
        {heading}
      </Typography>
      <Typography color="textSecondary" sx={{ mt: 0.5, mb: 1 }}>
        {say([
          '完成以下四步后，这里会显示每天的检查、审核、复查和预警。',
          "After these four steps, this page shows each day's visits, reviews, revisits and warnings.",
        ])}
      </Typography>
      <Box component="ol" sx={{ m: 0, p: 0, maxWidth: 720 }}>
        {FIRST_STEPS.map((step, index) => (
          <Line
            key={step}
            mark={
              done[step] ? (
                <CheckCircle
                  color="success"
                  titleAccess={say(['已完成', 'Done'])}
                  sx={{ fontSize: 28 }}
                />
              ) : (
                <Avatar
                  sx={{
                    width: 28,
                    height: 28,
                    fontSize: 14,
                    bgcolor: step === next ? 'primary.main' : 'text.secondary',
                  }}
                >
                  {index + 1}
                </Avatar>
              )
            }
            title={say(WORDS[step][0])}
            action={
              <LinkButton
                main={step === next}
                to={resources.named(step).route}
                label={['前往', 'Go']}
              />
            }
          >
            {say(WORDS[step][1])}
          </Line>
        ))}
      </Box>
    </Paper>
  );
}
