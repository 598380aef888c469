// The two cards of a submitted supervision: agreement on decay, and sealant retention.
import {
  Box,
  Table,
  TableBody,
  TableCell,
  TableContainer,
  TableHead,
  TableRow,
  Typography,
} from '@mui/material';
import type { ReactElement, ReactNode } from 'react';
import { findChoice, type Label } from '@/config';
import { COUNTS } from '@/dental/counts';
import { indicatorFormula, INDICATORS, isBelow, ratioText, type Ratio } from '@/dental/indicators';
import { cohensKappa, KAPPA, kappaText, kappaVerdict, verdicts } from '@/dental/kappa';
import { agreementRatio, retentionRatio, type RetentionCounts } from '@/dental/reexamination';
import { useSay } from '@/engine/web/i18n/say';
import { ToneChip } from '@/engine/web/widgets/marks';
import { Part } from '@/engine/web/widgets/Part';
import type { SupervisionResult } from '../calls';

interface FigureProps {
  readonly label: Label;
  readonly value: string;
  readonly children?: ReactNode;
}

function Figure({ label, value, children }: FigureProps): ReactElement {
  return (
    <Box sx={{ display: 'inline-block', mr: 4, mb: 1.5, color: 'text.secondary' }}>
      <div>{useSay()(label)}</div>
      <Box component="b" sx={{ mr: 1, color: 'text.primary', fontSize: 26 }}>
        {value}
      </Box>
      {children}
    </Box>
  );
}

function Rate({ label, ratio }: { readonly label: Label; readonly ratio: Ratio }): ReactElement {
  return (
    <Figure label={label} value={ratioText(ratio)}>
      {ratio.numerator} / {ratio.denominator}
    </Figure>
  );
}

interface GridProps {
  readonly headings: readonly Label[];
  readonly rows: readonly (readonly [name: string, ...cells: ReactNode[]])[];
  readonly note: Label;
}

function Grid({ headings, rows, note }: GridProps): ReactElement {
  const say = useSay();
  return (
    <>
      <TableContainer tabIndex={0}>
        <Table
          size="small"
          sx={{
            '& :is(th, td)': { px: 1 },
            '& thead th': { whiteSpace: 'normal', lineHeight: 1.3 },
            '& tbody th': { whiteSpace: 'nowrap' },
          }}
        >
          <TableHead>
            <TableRow>
              {headings.map((label, index) => (
                <TableCell key={label[1]} align={index > 0 ? 'right' : 'left'}>
                  {say(label)}
                </TableCell>
              ))}
            </TableRow>
          </TableHead>
          <TableBody>
            {rows.map(([name, ...cells], row) => (
              <TableRow key={row}>
                <TableCell component="th" scope="row">
                  {name}
                </TableCell>
                {cells.map((cell, column) => (
                  <TableCell key={column} align="right">
                    {cell}
                  </TableCell>
                ))}
              </TableRow>
            ))}
          </TableBody>
        </Table>
      </TableContainer>
      <Typography variant="caption" component="p" color="textSecondary" sx={{ mt: 1 }}>
        {say(note)}
      </Typography>
    </>
  );
}

function redIf(text: ReactNode, when: boolean): ReactNode {
  return when ? (
    <Box component="b" sx={{ color: 'error.main' }}>
      {text}
    </Box>
  ) : (
    text
  );
}

const TOTAL: Label = ['合计', 'Total'];

const SCALE: Label = [
  `按双方都有记录的牙计算。Kappa 值 ${KAPPA.good} 及以上为好，${KAPPA.failing} 及以下为不合格。`,
  `Over the teeth that both recorded. A kappa of ${KAPPA.good} or more is good, and ${KAPPA.failing} or less fails.`,
];
const UNDEFINED: Label = [
  '双方对每颗牙都作了同一种判断（如全部无龋），或没有双方都记录的牙，Kappa 值无法计算。',
  'Kappa is undefined: both gave every tooth the same call, such as no decay, or share no tooth.',
];

export function AgreementPart({ agreement }: SupervisionResult): ReactElement {
  const say = useSay();
  const { both, firstOnly, secondOnly, neither } = agreement;
  const kappa = cohensKappa(agreement);
  const verdict = findChoice(verdicts, kappaVerdict(kappa));
  const ratio = agreementRatio(agreement);
  const missed = (count: number): ReactNode => redIf(count, count > 0);
  return (
    <Part title={['龋齿诊断一致性', 'Agreement on decay']}>
      <Figure label={['Kappa 值', 'Kappa']} value={kappaText(kappa)}>
        {verdict?.tone && <ToneChip tone={verdict.tone}>{say(verdict.label)}</ToneChip>}
      </Figure>
      <Rate label={['一致率', 'Agreement']} ratio={ratio} />
      <Grid
        headings={[
          ['牙数', 'Teeth'],
          ['复核：有龋', 'Supervisor: decayed'],
          ['复核：无龋', 'Supervisor: not'],
          TOTAL,
        ]}
        rows={[
          [say(['原检查：有龋', 'Original: decayed']), both, missed(firstOnly), both + firstOnly],
          [
            say(['原检查：无龋', 'Original: not']),
            missed(secondOnly),
            neither,
            secondOnly + neither,
          ],
          [say(TOTAL), both + secondOnly, firstOnly + neither, ratio.denominator],
        ]}
        note={kappa === null ? UNDEFINED : SCALE}
      />
    </Part>
  );
}

const COLUMNS = ['recheckedTeeth', 'intactTeeth', 'partlyLostTeeth', 'lostTeeth'] as const;

export function RetentionPart({ operators, sum, intactTarget }: SupervisionResult): ReactElement {
  const say = useSay();
  const operatorRow = (name: string, counts: RetentionCounts): GridProps['rows'][number] => {
    const ratio = retentionRatio('intactRate', counts);
    const rate = redIf(ratioText(ratio), intactTarget !== null && isBelow(ratio, intactTarget));
    return [name, ...COLUMNS.map((column) => counts[column]), rate];
  };
  const [zh, en] = indicatorFormula('intactRate');
  const target: Label =
    intactTarget === null
      ? ['', '']
      : [`低于目标 ${intactTarget}% 的标为红色。`, ` Red is below the target of ${intactTarget}%.`];
  return (
    <Part title={['封闭剂保留情况', 'Sealant retention']}>
      {(['intactRate', 'retentionRate'] as const).map((name) => (
        <Rate key={name} label={INDICATORS[name].label} ratio={retentionRatio(name, sum)} />
      ))}
      <Grid
        headings={[
          ['操作医生', 'Operator'],
          ...COLUMNS.map((column) => COUNTS[column]),
          INDICATORS.intactRate.label,
        ]}
        rows={[...operators.map((one) => operatorRow(one.name, one)), operatorRow(say(TOTAL), sum)]}
        note={[`完好率 = ${zh}。${target[0]}`, `Intact rate = ${en}.${target[1]}`]}
      />
    </Part>
  );
}
