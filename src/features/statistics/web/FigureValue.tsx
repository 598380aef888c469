import { Box, Link } from '@mui/material';
import type { ReactElement } from 'react';
import { useSay } from '@/engine/web/i18n/say';
import {
  formatFraction,
  formatValue,
  isRatio,
  missesTarget,
  targetLabel,
  type Figure,
  type Value,
} from './figures';
import { BELOW_TARGET } from './wording';

interface FigureValueProps {
  readonly figure: Figure;
  readonly value: Value;
  readonly onCases: () => void;
}

/** A count, which opens its cases, or a rate above its numerator and denominator. */
export function FigureValue({ figure, value, onCases }: FigureValueProps): ReactElement {
  const say = useSay();
  const { formula, target, cases } = figure;
  if (!isRatio(value)) {
    return cases && value ? (
      <Link
        component="button"
        title={say(['查看个案', 'Show the cases'])}
        onClick={onCases}
        sx={{ font: 'inherit', verticalAlign: 'baseline', minWidth: 24, textAlign: 'inherit' }}
      >
        {formatValue(value)}
      </Link>
    ) : (
      <>{formatValue(value)}</>
    );
  }
  const missed = missesTarget(figure, value);
  const explained = [formula, target === undefined ? undefined : targetLabel(target)];
  return (
    <span title={explained.flatMap((label) => (label ? say(label) : [])).join('\n')}>
      <Box component="span" sx={missed ? { color: 'error.main', fontWeight: 600 } : undefined}>
        {missed && (
          <Box
            component="span"
            role="img"
            aria-label={say(BELOW_TARGET)}
            sx={{ fontSize: '0.7em', mr: 0.5 }}
          >
            ▼
          </Box>
        )}
        {formatValue(value)}
      </Box>{' '}
      <Box
        component="small"
        sx={{ display: 'block', typography: 'caption', lineHeight: 1.2, color: 'text.secondary' }}
      >
        {formatFraction(value)}
      </Box>
    </span>
  );
}
