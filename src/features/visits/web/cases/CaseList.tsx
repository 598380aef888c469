// The list of cases, with its columns and what its export adds.
import VisibilityOffOutlined from '@mui/icons-material/VisibilityOffOutlined';
import VisibilityOutlined from '@mui/icons-material/VisibilityOutlined';
import { IconButton } from '@mui/material';
import { useMutation } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import { joinWithSemicolons } from '@/config';
import { listRows } from '@/dataProvider/rows';
import { answersCell } from '@/dental/answers';
import { childLabel, isExamined } from '@/dental/case';
import { ALL_TEETH } from '@/dental/teeth';
import { toothCell, toothHeading } from '@/dental/toothCell';
import { namedSittings, sittingWords } from '@/dental/treatments';
import type { Resource, Row } from '@/engine/core/resource';
import type { ExportColumn } from '@/engine/web/export/task';
import { composeExtensions, type Extension } from '@/engine/web/extension';
import { useSay, type Say } from '@/engine/web/i18n/say';
import type { Column } from '@/engine/web/list/columns';
import { generatedScreen } from '@/engine/web/screens';
import { caseResource, examFields } from '@/resources/case';
import type { Case } from '../../calls';
import { byClass } from './byClass';
import { isWay, MisplacedExamDialog } from './misplacedExam';
import { ReviewDialog } from './review';

interface MaskedValueProps {
  readonly row: Case;
  readonly name: 'idCard' | 'documentNumber' | 'guardianPhone';
}

/** A masked value, with a button that reveals it. The server logs each reveal, child by child. */
function MaskedValue({ row, name }: MaskedValueProps): ReactElement {
  const say = useSay();
  // Not a query, which would ask again by itself and be logged again.
  const { data, mutate, reset } = useMutation({
    mutationFn: () => listRows<Case>(caseResource.name, { filter: { ids: row.id, reveal: true } }),
  });
  const whole = data?.list[0]?.[name];
  const [zh, en] = caseResource.fields[name].label;
  const Icon = whole ? VisibilityOffOutlined : VisibilityOutlined;
  return (
    <>
      {whole ?? row[name]}
      <IconButton
        size="small"
        aria-label={say([`显示${row.name}的${zh}`, `${en} of ${row.name}: reveal`])}
        aria-pressed={Boolean(whole)}
        title={say(['查看完整号码会记入日志', 'Revealing the number is logged'])}
        sx={{ my: -1, ml: 0.25 }}
        onClick={() => (whole ? reset() : mutate())}
      >
        <Icon sx={{ fontSize: 15 }} />
      </IconButton>
    </>
  );
}

function adapted(column: Column): Column {
  const { name, display } = column;
  switch (name) {
    case 'name':
      return { ...column, display: undefined, text: (row, say) => say(childLabel(row as Case)) };
    case 'batch':
      return { ...column, sortable: false };
    case 'idCard':
    case 'documentNumber':
    case 'guardianPhone':
      return {
        ...column,
        label: caseResource.fields[name].label,
        display: (row) =>
          row[name] ? (
            <MaskedValue key={row.version} row={row as Case} name={name} />
          ) : (
            display?.(row)
          ),
      };
    case 'verify':
      // An unexamined case is stored as pending, though there is nothing to review.
      return {
        ...column,
        text: (row, say) => (isExamined(row as Case) ? column.text(row, say) : ''),
        display: (row) => display?.(isExamined(row as Case) ? row : { ...row, verify: null }),
      };
    default:
      return column;
  }
}

/** The table is wider than most screens, and a reviewer needs these without scrolling. */
const FIRST = ['name', 'status', 'verify'];

/** The case's own operator, date, material and batch are only its latest sitting's. */
const SITTINGS: Column = {
  name: 'sittings',
  label: ['各次操作', 'Sittings'],
  optional: true,
  text: (row, say) => say(joinWithSemicolons(namedSittings(row as Case).map(sittingWords))),
};

function caseColumns(generated: readonly Column[]): Column[] {
  return [
    ...generated.filter(({ name }) => FIRST.includes(name)),
    ...generated.filter(({ name }) => !FIRST.includes(name)),
    SITTINGS,
  ].map(adapted);
}

/** With the teeth and the answers, these let an export be imported again. */
const EXPORTED_FOR_IMPORT = [
  'year',
  'documentType',
  'documentNumber',
  ...Object.keys(examFields).filter((name) => name !== 'photos' && name !== 'confirmed'),
];

function findingColumns(say: Say): ExportColumn[] {
  const teeth = ALL_TEETH.map((number): ExportColumn => ({
    heading: say(toothHeading(number)),
    value: (row) => say(toothCell(number, (row as Case).teeth?.[number])),
  }));
  const answers: ExportColumn = {
    heading: say(examFields.answers.label),
    value: (row) => say(answersCell((row as Case).form?.questions ?? [], (row as Case).answers)),
  };
  return [answers, ...teeth];
}

const listed: Resource = {
  ...caseResource,
  fields: {
    ...caseResource.fields,
    // Its full label would push its box out of line with the other filters.
    documentNumber: { ...caseResource.fields.documentNumber, label: ['其他证件', 'Document'] },
  },
  // Not among the manifest's filters, since the census would then count by every batch.
  list: { ...caseResource.list, filters: [...caseResource.list.filters, 'batch'] },
};

const extension: Extension = {
  // Cases are made by adding children to a model's roster.
  AddButton: null,
  columns: caseColumns,
  rowActions: (generated, { show }) => [
    ...generated
      .filter(({ name }) => name !== 'review')
      .map((action) => {
        const { name } = action;
        if (!isWay(name)) {
          return { ...action, inMenu: name !== 'read' && name !== 'update' };
        }
        const run = (row: Row): void =>
          show((close) => <MisplacedExamDialog row={row as Case} way={name} onClose={close} />);
        return { ...action, inMenu: true, run };
      }),
    {
      name: 'review',
      label: ['审核', 'Review'],
      offered: (row) => isExamined(row as Case),
      run: (row) => show((close) => <ReviewDialog row={row} onClose={close} />),
    },
  ],
  alsoExported: [...EXPORTED_FOR_IMPORT, SITTINGS.name],
  exportColumns: findingColumns,
};

export default generatedScreen(listed, 'list', composeExtensions([extension, byClass]));
