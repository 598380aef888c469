// Exports a page as a sheet to sign: its filters, every row, the total, and the formulas.
import { currentSession } from '@/authProvider/session';
import { formatTime, type Label } from '@/config';
import { call } from '@/dataProvider/client';
import { sumCounts, type Counts } from '@/dental/counts';
import { collect } from '@/engine/web/api/collect';
import { SheetWriter } from '@/engine/web/export/SheetWriter';
import type { SheetRow, StyledCell } from '@/engine/web/export/sheetXml';
import { saveSheet, type ExportTask } from '@/engine/web/export/task';
import { say } from '@/engine/web/i18n/say';
import { STATISTICS_CALLS, WORK_COUNTS } from '../calls';
import { ALL_YEARS, FILTER_LABELS, type Request } from './address';
import { drillSteps, kindLabel, lineName } from './drill';
import { fetchStepName } from './DrillPath';
import { isRatio, magnitude, missesTarget, roundName, type Figure, type Numbers } from './figures';
import { formulaLines, type Section } from './layouts';
import { readReport, selectedRounds, type Line, type Report } from './report';
import type { RowKind } from './views';
import { BELOW_TARGET, REVIEW_NOTES, TOTAL, WHOLE_COUNTRY, yearLabel } from './wording';

const SIGNATURES: Label = [
  '填报单位（盖章）：________________    填表人：__________    负责人：__________    日期：__________',
  'Submitted by (seal): ________________    Prepared by: __________    Approved by: __________    Date: __________',
];

/** The heading of the column that holds each row's `note`. */
const NOTE_LABELS: Partial<Record<RowKind, Label>> = {
  model: FILTER_LABELS.hospitalId,
  doctor: FILTER_LABELS.hospitalId,
  school: FILTER_LABELS.regionCode,
  hospital: FILTER_LABELS.regionCode,
};

/** Adds a column for each rate's numerator and denominator, unless the table has it already. */
function withTerms(sections: readonly Section[]): Section[] {
  const shown = new Set(sections.flatMap(({ figures }) => figures.map(({ key }) => key)));
  const isNew = ({ key }: Figure): boolean => shown.size < shown.add(key).size;
  return sections.map(({ label, figures }) => ({
    label,
    figures: figures.flatMap((figure) => [...(figure.terms ?? []).filter(isNew), figure]),
  }));
}

function figureCell(figure: Figure, numbers: Numbers, row: '' | 'Total'): StyledCell {
  const value = figure.read(numbers);
  const size = magnitude(value);
  if (size === null || !isRatio(value)) {
    return { value: size ?? '—', style: `whole${row}` };
  }
  return value.mean
    ? { value: size, style: `decimal${row}` }
    : {
        value: Number((size / 100).toFixed(4)),
        style: `${missesTarget(figure, value) ? 'missed' : 'percent'}${row}`,
      };
}

function headerRows(names: readonly Label[], sections: readonly Section[]): SheetRow[] {
  const header = (value: string): StyledCell => ({ value, style: 'header' });
  return [
    [
      ...names.map((label) => ({ ...header(say(label)), down: 2 })),
      ...sections.flatMap(({ label, figures }) => [
        { ...header(say(label)), across: figures.length },
        ...figures.slice(1).map(() => header('')),
      ]),
    ],
    [
      ...names.map(() => header('')),
      ...sections.flatMap(({ figures }) => figures.map(({ label }) => header(say(label)))),
    ],
  ];
}

/** Cases may be saved between two pages' reads, so the server's total might not match the rows. */
function sumLines(lines: readonly Line[], { rounds, work, quota }: Numbers): Numbers {
  const sumRound = (round: string): Counts =>
    sumCounts(lines.flatMap((line) => line.rounds?.[Number(round)] ?? []));
  const workSums = WORK_COUNTS.map((name) => [
    name,
    lines.reduce((sum, line) => sum + (line.work?.[name] ?? 0), 0),
  ]);
  return {
    rounds: Object.fromEntries(Object.keys(rounds ?? {}).map((round) => [round, sumRound(round)])),
    work: work && { ...work, ...(Object.fromEntries(workSums) as object) },
    quota,
  };
}

function labelledText(pairs: readonly (readonly [Label, string])[]): string {
  return pairs.map(([label, text]) => `${say(label)}${say(['：', ': '])}${text}`).join('    ');
}

async function describeFilters({ selection }: Request, signal: AbortSignal): Promise<string> {
  const { modelTypeId, year = ALL_YEARS, dateFrom, dateTo } = selection;
  const { viewableModelTypes } = currentSession().dictionaries;
  // Regions are named from the province down, since districts of different cities share names.
  const steps = drillSteps(selection, null).filter(({ id }) => id || !selection.regionCode);
  const names = await Promise.all(steps.map((step) => fetchStepName(step, modelTypeId, signal)));
  const named = (kind: RowKind): string =>
    names.flatMap((name, index) => (steps[index]?.kind === kind ? say(name) : [])).join(' / ');
  const open = say(['不限', 'any']);
  return labelledText([
    [
      FILTER_LABELS.modelTypeId,
      viewableModelTypes.find(({ id }) => id === modelTypeId)?.name ?? '',
    ],
    [FILTER_LABELS.year, say(yearLabel(year))],
    [FILTER_LABELS.yearType, selectedRounds(selection).map(roundName).map(say).join(' / ')],
    ...[...new Set(steps.map(({ kind }) => kind))].map(
      (kind) => [kindLabel(kind), named(kind)] as const,
    ),
    [['日期', 'Dates'], dateFrom || dateTo ? `${dateFrom ?? open} ~ ${dateTo ?? open}` : open],
    [['审核', 'Review'], say(REVIEW_NOTES[selection.approvedOnly ? 'approved' : 'all'])],
  ]);
}

function describeExport(): string {
  const { user, groups } = currentSession();
  const assigned: Label = ['（本人参与的模型）', ' (models assigned to this doctor)'];
  const scope = user.workplace || say(WHOLE_COUNTRY);
  return labelledText([
    [['数据范围', 'Scope'], scope + (groups.anyAdmin ? '' : say(assigned))],
    [['导出人', 'Exported by'], user.realName],
    [['导出时间（北京时间）', 'Exported at (China time)'], formatTime(new Date().toISOString())],
  ]);
}

function buildSheet(title: string, filters: string, by: RowKind, report: Report): SheetWriter {
  const { list, sum, layout } = report;
  const sections = withTerms(layout.sections);
  const figures = sections.flatMap((section) => section.figures);
  const names = [kindLabel(by), NOTE_LABELS[by]].filter((label) => label !== undefined);
  const across = names.length + figures.length;
  const text = (value: string): SheetRow => [{ value, style: 'note', across }];
  const row = (texts: readonly string[], numbers: Numbers, kind: '' | 'Total'): SheetRow => [
    ...names.map((_, index): StyledCell => ({ value: texts[index] ?? '', style: `name${kind}` })),
    ...figures.map((figure) => figureCell(figure, numbers, kind)),
  ];
  const writer = new SheetWriter(title, {
    head: [
      [{ value: title, style: 'title', across }],
      text(filters),
      text(describeExport()),
      ...headerRows(names, sections),
    ],
  });
  const hasTargets = figures.some(({ target }) => target !== undefined);
  writer.add([
    ...list.map((line) => row([say(lineName(line, by)), line.note ?? ''], line, '')),
    row([say(TOTAL)], sumLines(list, sum), 'Total'),
    [],
    ...[...formulaLines(layout), ...layout.notes].map(say).map(text),
    ...(hasTargets ? [text(`▼ ${say(BELOW_TARGET)}`)] : []),
    [],
    text(say(SIGNATURES)),
  ]);
  return writer;
}

export function exportTask(request: Request): ExportTask {
  const { view, selection } = request;
  const title = say(view.label);
  return {
    title,
    async run(signal, onProgress) {
      let last: Report | undefined;
      const list: Line[] = [];
      const pages = collect(async (paging) => {
        last = await readReport({ ...request, selection: { ...selection, ...paging } }, signal);
        return last;
      }, signal);
      for await (const page of pages) {
        onProgress({ done: Math.min(list.push(...page.list), page.total), total: page.total });
      }
      const filters = await describeFilters(request, signal);
      signal.throwIfAborted();
      if (last && list.length > 0) {
        await call('POST', STATISTICS_CALLS.export, { signal, quiet: true });
        saveSheet(buildSheet(title, filters, selection.by, { ...last, list }), title);
      }
      return list.length;
    },
  };
}
