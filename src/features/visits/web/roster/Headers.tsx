import Box from '@mui/material/Box';
import Typography from '@mui/material/Typography';
import { useId, useState, type ReactElement } from 'react';
import type { Label } from '../../../../config/label';
import { useSay } from '../../../../engine/web/i18n/say';
import { AlertButton, Note } from '../../../../engine/web/import/preview';
import { Picker } from '../../../../engine/web/widgets/Picker';
import { ROSTER_COLUMNS, type RosterHeader, type RosterMapping } from '../../calls';

type Meaning = RosterMapping[string];

const MEANINGS = Object.entries({ ...ROSTER_COLUMNS, ignored: ['不导入', 'Leave out'] }) as [
  Meaning,
  Label,
][];

interface HeadersProps {
  readonly headers: readonly RosterHeader[];
  readonly mapping: RosterMapping;
  readonly disabled: boolean;
  readonly onChange: (mapping: RosterMapping) => void;
}

const grid = {
  display: 'grid',
  gridTemplateColumns: 'repeat(auto-fill, minmax(min(100%, 200px), 1fr))',
  gap: 2,
  mt: 1.5,
  typography: 'body2',
  '&:empty': { display: 'none' },
};

/** Lets the user say what a column is: those that were not recognised, or on request any. */
export function Headers({ headers, mapping, disabled, onChange }: HeadersProps): ReactElement {
  const say = useSay();
  const id = useId();
  const [all, setAll] = useState(false);
  const options = MEANINGS.map(([meaning, label]) => ({ id: meaning, name: say(label) }));
  const unknown = headers.filter(({ column }) => column === null).length;
  const shown = headers.filter(
    ({ text, column }) => all || !column || Object.hasOwn(mapping, text),
  );
  return (
    <div>
      <Note
        severity={unknown > 0 ? 'warning' : 'success'}
        text={
          unknown > 0
            ? [
                `有 ${unknown} 列未能识别，不会导入。如果需要，请在下面选择它的含义。`,
                `Columns not recognised, and so left out: ${unknown}. Say below what they are, if needed.`,
              ]
            : ['所有列均已识别。', 'Every column was recognised.']
        }
        action={
          <AlertButton
            label={all ? ['收起', 'Show fewer'] : ['查看全部列', 'Show all columns']}
            aria-expanded={all}
            onClick={() => setAll(!all)}
          />
        }
      />
      <Box sx={grid}>
        {shown.map(({ text, column, example }, index) => (
          <div key={text}>
            <Typography
              component="label"
              variant="body2"
              htmlFor={id + index}
              noWrap
              sx={{ display: 'block', mb: 0.5 }}
            >
              {text}
            </Typography>
            <Picker
              control={{
                id: id + index,
                disabled,
                required: true,
                placeholder: say(['未识别', 'Not recognised']),
              }}
              options={options}
              value={options.filter((option) => option.id === column)}
              onChange={([chosen]) => chosen && onChange({ ...mapping, [text]: chosen.id })}
            />
            <Typography variant="caption" component="p" color="textSecondary" noWrap>
              {example && say([`例如：${example}`, `Such as: ${example}`])}
            </Typography>
          </div>
        ))}
      </Box>
    </div>
  );
}
