import { Box, Typography } from '@mui/material';
import { useId, type ReactNode } from 'react';
import type { Label } from '@/config';
import type { Section } from '../../core/views';
import { useSay } from '../i18n/say';
import type { NamedField } from '../kinds/shownFields';

const THE_REST: Label = ['其他信息', 'Other details'];

interface SectionsProps {
  readonly sections: readonly Section[] | undefined;
  /** Those that apply to this row and user. */
  readonly fields: readonly NamedField[];
  readonly heading: 'h2' | 'h3';
  readonly children: (fields: readonly NamedField[]) => ReactNode;
}

const look = { pl: 1, mb: 1.5, borderLeft: 3, borderColor: 'primary.light', lineHeight: 1.2 };

/** Draws the fields under their sections' titles, and those in no section last. */
export function Sections({ sections, fields, heading, children }: SectionsProps): ReactNode {
  const say = useSay();
  const id = useId();
  if (!sections) {
    return children(fields);
  }
  const placed = sections.flatMap((section) => section.fields);
  const rest = fields.map(([name]) => name).filter((name) => !placed.includes(name));
  return [...sections, { label: THE_REST, fields: rest }].map((section, at) => {
    const own = section.fields.flatMap((wanted) => fields.filter(([name]) => name === wanted));
    return (
      own.length > 0 && (
        <Box
          key={section.label[1]}
          component="section"
          aria-labelledby={`${id}${at}`}
          sx={{ 'section + &, h2 + &': { mt: heading === 'h2' ? 1.5 : 3 } }}
        >
          <Typography id={`${id}${at}`} variant="subtitle1" component={heading} sx={look}>
            {say(section.label)}
          </Typography>
          {children(own)}
        </Box>
      )
    );
  });
}
