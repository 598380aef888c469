import { Box, Typography } from '@mui/material';
import { useState, type ReactElement } from 'react';
import { findChoice, type Label, type Tone } from '@/config';
import { absences } from '@/dental/case';
import { describeTooth } from '@/dental/describe';
import { differences } from '@/dental/reexamination';
import { useSay } from '@/engine/web/i18n/say';
import { ChoiceChip } from '@/engine/web/widgets/marks';
import { Part } from '@/engine/web/widgets/Part';
import { ClassList, StandingMark, ToothChart } from '@/features/visits/web';
import type { ComparedChild } from '../calls';

function differenceStatus({ absence, differences: { length } }: ComparedChild): [Label, Tone] {
  const absent = findChoice(absences, absence);
  if (absent) {
    return [absent.label, 'neutral'];
  }
  return length > 0
    ? [[`${length} 处不同`, `${length} differ`], 'error']
    : [['一致', 'Same'], 'success'];
}

function Differences({ child }: { readonly child: ComparedChild }): ReactElement {
  const say = useSay();
  return (
    <Box component="ul" sx={{ m: 0, mt: 1, p: 0, listStyle: 'none', '& li': { py: 0.5 } }}>
      {child.differences.map(({ number, kind }) => {
        const [was, is] = [child.original, child.teeth].map((teeth) =>
          say(describeTooth(number, teeth?.[number])),
        );
        return (
          <li key={number}>
            <b>{number}</b> <ChoiceChip choice={findChoice(differences, kind)} />{' '}
            {say([`原检查：${was}；复核：${is}`, `Original: ${was}. Supervisor: ${is}`])}
          </li>
        );
      })}
    </Box>
  );
}

function Charts({ child }: { readonly child: ComparedChild }): ReactElement {
  const say = useSay();
  const { name, original, teeth, examinerName } = child;
  const sides = [
    [say([`原检查（${examinerName}）`, `Original (${examinerName})`]), original, teeth],
    [
      say(teeth ? ['督导复核', 'Supervisor'] : ['督导复核：缺检', 'Supervisor: absent']),
      teeth,
      original,
    ],
  ] as const;
  return (
    <Box sx={{ flex: 1, minWidth: 0 }}>
      <Typography variant="h3" aria-live="polite" sx={{ mb: 1 }}>
        {name}
      </Typography>
      <Box
        sx={{
          display: 'grid',
          gridTemplateColumns: 'repeat(auto-fit, minmax(min(100%, 340px), 1fr))',
          gap: 3,
        }}
      >
        {sides.map(([title, shown, other]) => (
          <section key={title} aria-label={title}>
            <Box sx={{ mb: 0.5, fontWeight: 600, textAlign: 'center' }}>{title}</Box>
            <ToothChart
              teeth={shown}
              beside={other}
              differing={child.differences.map(({ number }) => number)}
            />
          </section>
        ))}
      </Box>
      <Differences child={child} />
    </Box>
  );
}

/** Each child's two charts, side by side. Those with the most differences are listed first. */
export function Comparison({ all }: { readonly all: readonly ComparedChild[] }): ReactElement {
  const listed = [...all].sort((one, other) => other.differences.length - one.differences.length);
  const [id, setId] = useState<number>();
  const child = listed.find((each) => each.id === id) ?? listed.find(({ teeth }) => teeth);
  return (
    <Part title={['逐人对比', 'Child by child']}>
      <Box sx={{ display: 'flex', flexDirection: { xs: 'column', md: 'row' }, gap: 2.5 }}>
        <Box
          sx={{
            display: 'flex',
            flex: 'none',
            width: { md: 220 },
            height: { xs: 178, md: 400 },
            border: 1,
            borderColor: 'divider',
            borderRadius: 1,
          }}
        >
          <ClassList
            shown={listed.map((row) => ({ row }))}
            currentId={child?.id}
            schoolType={child?.schoolType ?? null}
            withClass
            standing={({ row }) => <StandingMark standing={differenceStatus(row)} />}
            onOpen={({ row }) => setId(row.id)}
          />
        </Box>
        {child && <Charts child={child} />}
      </Box>
    </Part>
  );
}
