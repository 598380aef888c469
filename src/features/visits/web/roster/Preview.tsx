// What importing a roster would do, and what it did.
import { Box, Button, Typography } from '@mui/material';
import { useId, useState, type ReactElement, type ReactNode } from 'react';
import type { Label } from '@/config';
import type { SheetPlace } from '@/engine/core/wire';
import { useSay } from '@/engine/web/i18n/say';
import type { Sent } from '@/engine/web/import/ImportSteps';
import {
  AlertButton,
  countOutcomes,
  Note,
  ProblemTable,
  Tiles,
  Warnings,
} from '@/engine/web/import/preview';
import { Picker } from '@/engine/web/widgets/Picker';
import { Notice } from '@/engine/web/widgets/Placeholder';
import {
  ROSTER_COLUMNS,
  type Outcome,
  type RosterForm,
  type RosterHeader,
  type RosterMapping,
  type RosterProblem,
  type RosterResult,
} from '../../calls';
import { isAsking, type Answer, type Answers } from './answers';
import { Children, isChanged, OUTCOMES } from './Children';
import { Doubts } from './Doubts';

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
function Headers({ headers, mapping, disabled, onChange }: HeadersProps): ReactElement {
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

interface ProblemsProps {
  readonly problems: RosterResult['problems'];
  readonly disabled: boolean;
  /** Takes these rows' children without their damaged ID numbers. Absent after the import. */
  readonly onWaive?: (places: readonly SheetPlace[]) => void;
}

function Problems({ problems, disabled, onWaive }: ProblemsProps): ReactElement {
  const say = useSay();
  const damaged = problems.filter(({ withoutIdCard }) => withoutIdCard);
  const remedy = (problem: RosterProblem<string>): ReactNode => {
    const name = problem.withoutIdCard?.name;
    return (
      onWaive &&
      name && (
        <Button size="small" disabled={disabled} onClick={() => onWaive([problem])}>
          {say([`不带身份证号导入${name}`, `Import ${name} without the ID number`])}
        </Button>
      )
    );
  };
  return (
    <ProblemTable problems={problems} remedy={remedy}>
      {say([
        '这些行不导入。改好文件后可以再次导入，已在名单中的儿童不会重复。',
        'These rows are left out. Mend the file and import it again: nobody is added twice.',
      ])}
      {onWaive && damaged.length > 1 && (
        <Button size="small" disabled={disabled} onClick={() => onWaive(damaged)}>
          {say([
            `${damaged.length} 人全部不带身份证号导入`,
            `Import all ${damaged.length} without ID numbers`,
          ])}
        </Button>
      )}
    </ProblemTable>
  );
}

function Summary({ result }: { readonly result: RosterResult }): ReactElement {
  const outcomes = Object.keys(OUTCOMES) as Outcome[];
  const counts = outcomes.map(
    (one) => [OUTCOMES[one], countOutcomes(result.children, one)] as const,
  );
  const undecided = result.problems.filter(isAsking).length;
  const further = [
    [
      { label: ['其中资料变更', 'With changed details'], tone: 'info' },
      result.children.filter(isChanged).length,
    ],
    [{ label: ['未确认，不导入', 'Undecided, left out'], tone: 'warning' }, undecided],
  ] as const;
  return (
    <Tiles
      counts={[...counts, ...further.filter(([, count]) => count > 0)]}
      withProblems={result.problems.length - undecided}
    />
  );
}

interface PreviewProps extends Sent<RosterForm, RosterResult> {
  readonly busy: boolean;
  readonly onChange: (changes: Partial<RosterForm>) => void;
  readonly answers: Answers;
  readonly onAnswer: (given: readonly Answer[]) => void;
}

export function Preview(props: PreviewProps): ReactElement {
  const { form, result, busy, onChange } = props;
  const faulty = result.problems.filter((problem) => !isAsking(problem));
  const waived = form.withoutIdCard;
  const waive = (places: readonly SheetPlace[]): void =>
    onChange({ withoutIdCard: [...waived, ...places.map(({ sheet, row }) => ({ sheet, row }))] });
  return (
    <>
      <Summary result={result} />
      <Warnings warnings={result.warnings} />
      <Headers
        headers={result.headers}
        mapping={form.mapping}
        disabled={busy}
        onChange={(mapping) => onChange({ mapping })}
      />
      {waived.length > 0 && (
        <Note
          severity="info"
          text={[
            `${waived.length} 名儿童将不带身份证号导入，以后可在个案中补填。`,
            `Children to be imported without an ID number: ${waived.length}. It can be added to their cases later.`,
          ]}
          action={
            <AlertButton
              label={['恢复', 'Take back']}
              disabled={busy}
              onClick={() => onChange({ withoutIdCard: [] })}
            />
          }
        />
      )}
      <Doubts {...props} />
      <Problems problems={faulty} disabled={busy} onWaive={waive} />
      <Children result={result} />
    </>
  );
}

export function Receipt({ result }: { readonly result: RosterResult }): ReactElement {
  const say = useSay();
  const joined = countOutcomes(result.children, 'added', 'moved');
  const changed = result.children.filter(isChanged).length;
  const named = result.problems.map((problem) =>
    isAsking(problem)
      ? { ...problem, message: problem.child.name + say(['：', ': ']) + problem.message }
      : problem,
  );
  return (
    <>
      <Notice severity="success">
        {say([`已导入 ${joined} 名儿童。`, `Children imported: ${joined}.`])}
        {changed > 0 &&
          say([`已更新 ${changed} 名儿童的资料。`, ` Children with changed details: ${changed}.`])}
      </Notice>
      <Summary result={result} />
      <Problems problems={named} disabled />
    </>
  );
}
