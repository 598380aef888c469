import Box from '@mui/material/Box';
import Paper from '@mui/material/Paper';
import Typography from '@mui/material/Typography';
import type { ReactElement } from 'react';
import { useSay } from '../../../engine/web/i18n/say';
import { ToneChip } from '../../../engine/web/kinds/ToneChip';
import { isRatio, misses, targetLabel, type Figure, type Numbers } from './figures';
import { FigureValue } from './FigureValue';

interface HeadlinesProps {
  readonly figures: readonly Figure[];
  readonly sum: Numbers;
  readonly onCases: (figure: Figure) => void;
}

export function Headlines({ figures, sum, onCases }: HeadlinesProps): ReactElement {
  const say = useSay();
  return (
    <Box
      component="ul"
      aria-label={say(['主要指标', 'Headline figures'])}
      sx={{
        display: 'grid',
        gridTemplateColumns: {
          xs: 'repeat(2, minmax(0, 1fr))',
          sm: 'repeat(3, minmax(0, 1fr))',
          lg: `repeat(${figures.length}, minmax(0, 1fr))`,
        },
        gap: 1.5,
        m: 0,
        p: 0,
        listStyle: 'none',
      }}
    >
      {figures.map((figure) => {
        const { key, label, qualifier, target } = figure;
        const value = figure.read(sum);
        const met = isRatio(value) && value.denominator > 0 ? 'success' : 'neutral';
        return (
          <Paper component="li" key={key} sx={{ px: 2, py: 1.5 }}>
            <Typography color="textSecondary">{say(label)}</Typography>
            <Box sx={{ typography: 'h4', fontVariantNumeric: 'tabular-nums', mb: 0.5 }}>
              <FigureValue figure={figure} value={value} onCases={() => onCases(figure)} />
            </Box>
            {target !== undefined && (
              <ToneChip tone={misses(figure, value) ? 'error' : met}>
                {say(targetLabel(target))}
              </ToneChip>
            )}
            {qualifier && (
              <Typography variant="caption" color="textSecondary">
                {say(qualifier)}
              </Typography>
            )}
          </Paper>
        );
      })}
    </Box>
  );
}
