import { Box, Link, Paper, Typography } from '@mui/material';
import type { ReactElement, ReactNode } from 'react';
import { LinkBase } from 'react-admin';
import { caseStatuses, findChoice, verifyStatuses, type Label } from '@/config';
import { ageOn } from '@/dental/case';
import { Programme, roundLabel } from '@/dental/form';
import { teethCounting, toothEntries, type Teeth } from '@/dental/teeth';
import { sittingWords } from '@/dental/treatments';
import { pathTo } from '@/engine/core/paths';
import { useSay } from '@/engine/web/i18n/say';
import { ChoiceChip, Hint, ToneChip } from '@/engine/web/widgets/marks';
import { Pairs } from '@/engine/web/widgets/Part';
import { ToothChart, ToothLegend } from '@/features/visits/web';
import { caseResource } from '@/resources/case';
import type { TimelineEntry } from '../calls';
import { stepsOf, type Step } from './changes';
import { classOf, documentOf, dotted } from './words';

interface EntryProps {
  readonly entry: TimelineEntry;
  readonly step: Step;
  readonly birthDate: string | null;
}

function Changes({ changes, comparable }: Step): ReactNode {
  const say = useSay();
  if (changes.length === 0) {
    return say(
      comparable ? ['没有变化', 'None'] : ['这些牙首次记录', 'First record of these teeth'],
    );
  }
  return changes.map(({ teeth, from, to, tone }) => (
    <Box key={teeth.join()} sx={{ '& + &': { mt: 0.5 } }}>
      <b>{teeth.join(say(['、', ', ']))}</b> {say(from)} →{' '}
      <ToneChip tone={tone}>{say(to)}</ToneChip>
    </Box>
  ));
}

function findingsOf({ teeth, programme, fluorideApplied }: TimelineEntry): Label {
  const [decayed, filled, missing] = (['decayed', 'filled', 'missing'] as const).map(
    (kind) => teethCounting(teeth, kind).length,
  );
  const fluoride: Label = fluorideApplied
    ? ['已涂氟', 'fluoride applied']
    : ['未涂氟', 'no fluoride'];
  return dotted(
    decayed
      ? [`龋 ${decayed} 颗`, `${decayed} decayed`]
      : ['所查的牙未见龋', 'No decay in the teeth charted'],
    filled ? [`已充填 ${filled} 颗`, `${filled} filled`] : null,
    missing ? [`因龋缺失 ${missing} 颗`, `${missing} lost to caries`] : null,
    programme === Programme.fluoride ? fluoride : null,
  );
}

function Facts({ entry, step }: EntryProps): ReactElement {
  const say = useSay();
  const { own, examDate, sittings } = entry;
  const { fields } = caseResource;
  const treatments = sittings.map((one, at) => <div key={at}>{say(sittingWords(one))}</div>);
  const pairs: [Label, ReactNode][] = [
    [['与此前相比', 'Changes'], examDate && <Changes {...step} />],
    [['检查结果', 'Findings'], examDate && say(findingsOf(entry))],
    [['操作', 'Treatment'], treatments.length > 0 && treatments],
    [fields.schoolId.label, own && say(dotted(own.school, classOf(own)))],
    [fields.hospitalId.label, own?.hospital],
    [fields.idCard.label, own?.idCard],
    [['其他证件', 'Document'], own && say(documentOf(own))],
    [fields.guardianPhone.label, own?.guardianPhone],
  ];
  return (
    <Pairs
      termWidth="6em"
      pairs={pairs.filter(([, value]) => Boolean(value)).map(([term, value]) => [say(term), value])}
    />
  );
}

/** A tooth shows its earlier state only where it has changed, or was not charted this time. */
function Chart({ entry: { teeth }, step: { earlier, changes } }: EntryProps): ReactElement {
  const changed = changes.flatMap((change) => change.teeth);
  const last = toothEntries(earlier).filter(
    ([number]) => changed.includes(number) || !teeth[number],
  );
  return (
    <Box sx={{ maxWidth: 560, width: '100%', mx: 'auto' }}>
      <ToothChart
        teeth={teeth}
        last={last.length > 0 ? (Object.fromEntries(last) as Teeth) : null}
        differing={changed}
      />
    </Box>
  );
}

const item = {
  position: 'relative',
  pl: { xs: 2.5, sm: 3.5 },
  pb: 1.5,
  '&::before, &::after': { content: '""', position: 'absolute', boxSizing: 'border-box' },
  '&::before': { left: 5, top: 24, bottom: -24, borderLeft: 2, borderColor: 'grey.400' },
  '&:last-child::before': { display: 'none' },
  '&::after': {
    left: 0,
    top: 22,
    width: 12,
    height: 12,
    border: 2,
    borderRadius: '50%',
    borderColor: 'primary.main',
    bgcolor: 'background.paper',
  },
  '&[data-examined=true]::after': { bgcolor: 'primary.main' },
};

function Entry(props: EntryProps): ReactElement {
  const say = useSay();
  const { entry, birthDate } = props;
  const { own, examDate } = entry;
  const age = examDate && birthDate && ageOn(examDate, birthDate);
  return (
    <Box component="li" sx={item} data-examined={examDate !== ''}>
      <Paper sx={{ px: { xs: 1.5, sm: 2.5 }, py: 2, typography: 'body2' }}>
        <Box
          sx={{
            display: 'flex',
            flexWrap: 'wrap',
            alignItems: 'center',
            gap: 1,
            columnGap: 1.5,
            mb: 1,
          }}
        >
          <Typography variant="h3" component="h2">
            {examDate || say(['尚未检查', 'Not examined yet'])}
          </Typography>
          {age ? <Hint>{say([`${age} 岁`, `Aged ${age}`])}</Hint> : null}
          <span>{say(roundLabel(entry))}</span>
          <Box sx={{ mr: 'auto' }}>
            {own && examDate && <ChoiceChip choice={findChoice(caseStatuses, own.status)} />}
            {examDate && <ChoiceChip choice={findChoice(verifyStatuses, entry.verify)} />}
          </Box>
          {own ? (
            <Link component={LinkBase} to={pathTo(caseResource, 'show', own.caseId)}>
              {say(['查看个案', 'Open the case'])}
            </Link>
          ) : (
            <Hint>
              {say(['其他机构或医生，仅显示检查结果', 'Outside your scope: findings only'])}
            </Hint>
          )}
        </Box>
        <Box
          sx={{
            display: 'grid',
            gridTemplateColumns: { xs: 'minmax(0, 1fr)', md: 'repeat(2, minmax(0, 1fr))' },
            alignItems: 'start',
            gap: 1.5,
            columnGap: 4,
          }}
        >
          <Facts {...props} />
          {examDate && <Chart {...props} />}
        </Box>
      </Paper>
    </Box>
  );
}

interface TimelineProps {
  readonly entries: readonly TimelineEntry[];
  readonly birthDate: string | null;
}

export function Timeline({ entries, birthDate }: TimelineProps): ReactElement {
  const say = useSay();
  const steps = stepsOf(entries);
  return (
    <div>
      <Box
        component="ol"
        aria-label={say(['历次检查', 'Exams'])}
        sx={{ m: 0, p: 0, listStyle: 'none' }}
      >
        {entries.map((entry, at) => (
          <Entry key={at} entry={entry} step={steps[at] as Step} birthDate={birthDate} />
        ))}
      </Box>
      <Paper sx={{ px: { xs: 1.5, sm: 2.5 }, py: 1.5 }}>
        <Hint sx={{ mb: 1 }}>
          {say([
            '红框是有变化的牙，括号内是此前的情况；浅色的牙本次未检查。',
            'A red frame marks a changed tooth, with its earlier state in brackets. Faint teeth were not charted that time.',
          ])}
        </Hint>
        <ToothLegend />
      </Paper>
    </div>
  );
}
