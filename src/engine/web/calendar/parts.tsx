// What the month's grid and the phone's agenda share.
import { alpha, ButtonBase, useTheme } from '@mui/material';
import type { CSSProperties, ReactElement } from 'react';
import { findChoice, formatTime, type Enumeration, type Label, type Tone } from '@/config';
import type { Resource, Row } from '../../core/resource';
import { useSay, type Say } from '../i18n/say';
import { flagWord } from '../kinds/choice';
import { weekdayOf, type Entry } from './month';

export const WEEKDAYS: readonly Label[] = [
  ['周一', 'Mon'],
  ['周二', 'Tue'],
  ['周三', 'Wed'],
  ['周四', 'Thu'],
  ['周五', 'Fri'],
  ['周六', 'Sat'],
  ['周日', 'Sun'],
];

export function dayLabel(day: string): Label {
  const [zh, en] = WEEKDAYS[weekdayOf(day)] ?? ['', ''];
  return [`${day} ${zh}`, `${en} ${day}`];
}

export interface MonthProps {
  readonly resource: Resource;
  /** `yyyy-mm`. */
  readonly month: string;
  readonly entries: readonly Entry[];
  readonly onOpen: (row: Row) => void;
  /** Lists all of a day's rows. */
  readonly onDay: (day: string) => void;
}

/** A row's state is in the last of the list's columns that is drawn as a coloured chip. */
function stateOf({ fields, list }: Resource, row: Row): { label: Label; tone?: Tone } | undefined {
  const states = list.columns.map((name) => {
    const field = fields[name];
    if (field?.kind === 'flag' && field.words) {
      return {
        label: flagWord(field, row[name]),
        tone: row[name] ? 'success' : 'neutral',
      } as const;
    }
    return field?.kind === 'choice'
      ? field.choices.find(({ value, tone }) => tone && value === row[name])
      : undefined;
  });
  return states.filter(Boolean).at(-1);
}

function partsOf({ fields, list }: Resource): [name: string, parts: Enumeration<number | string>] {
  const name = list.calendar?.part ?? '';
  const field = fields[name];
  return [name, field?.kind === 'choice' ? field.choices : []];
}

/** Such as “上午 3 · 下午 2”. A row whose state is grey, as a cancelled one's is, is left out. */
export function partCounts(resource: Resource, entries: readonly Entry[], say: Say): string {
  const [name, parts] = partsOf(resource);
  const live = entries.filter(({ row }) => stateOf(resource, row)?.tone !== 'neutral');
  return (entries.length > 0 ? parts : [])
    .map(
      ({ value, label }) => `${say(label)} ${live.filter(({ row }) => row[name] === value).length}`,
    )
    .join(' · ');
}

interface EntryButtonProps extends Pick<MonthProps, 'resource' | 'onOpen'> {
  readonly entry: Entry;
  readonly style: CSSProperties;
}

const look = {
  justifyContent: 'flex-start',
  gap: 0.75,
  px: 0.75,
  borderLeft: 3,
  borderRadius: '4px',
  overflow: 'hidden',
  typography: 'caption',
  whiteSpace: 'nowrap',
  '& > span': { overflow: 'hidden', textOverflow: 'ellipsis', color: 'text.primary' },
  '& > small': { flex: 'none', font: 'inherit', color: 'text.secondary' },
  '&:hover > span': { textDecoration: 'underline' },
  '&.Mui-focusVisible': { outline: '2px solid' },
};

export function EntryButton({ resource, entry, style, onOpen }: EntryButtonProps): ReactElement {
  const { row, from, to } = entry;
  const say = useSay();
  const { palette } = useTheme();
  const state = stateOf(resource, row);
  const tone = state?.tone ?? 'info';
  const colour = tone === 'neutral' ? palette.text.secondary : palette[tone].main;
  const start = resource.list.calendar?.start ?? '';
  const [name, parts] = partsOf(resource);
  const part = findChoice(parts, row[name]);
  const time = part
    ? say(part.label)
    : resource.fields[start]?.kind === 'moment' && formatTime(String(row[start])).slice(-5);
  const dates = from === to ? from : say([`${from} 至 ${to}`, `${from} to ${to}`]);
  return (
    <ButtonBase
      title={`${row.displayName} · ${dates}`}
      sx={look}
      style={{ ...style, color: colour, background: alpha(colour, 0.1) }}
      onClick={() => onOpen(row)}
    >
      {time && <small>{time}</small>}
      <span>{row.displayName}</span>
      {state && <small>{say(state.label)}</small>}
    </ButtonBase>
  );
}
