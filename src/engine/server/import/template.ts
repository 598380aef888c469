// An empty sheet with the columns that this user may fill in.
import { inLanguage, verbatim, type Label, type Language } from '../../../config/label';
import { isMultiple, isReferring, type Field } from '../../core/fields';
import { flagWords } from '../../core/flagWords';
import { parseField } from '../../core/parse';
import { canSet } from '../../core/permissions';
import { defaultsOf, offeredChoices } from '../../core/record';
import type { Workbook } from '../../core/wire/import';
import type { Context } from '../gateway';
import { blankWorkbook, type BlankColumn } from '../spreadsheet/blankWorkbook';
import { targetsOf } from './directory';
import type { Job } from './job';

/** A longer drop-down is of no use, and the names can be typed. */
const MAX_OFFERED_NAMES = 500;

const HINTS: Readonly<Partial<Record<Field['kind'], Label>>> = {
  date: ['如 2025-09-01。', 'Such as 2025-09-01.'],
  moment: ['如 2025-09-01 14:30。', 'Such as 2025-09-01 14:30.'],
  region: ['如 浙江省杭州市西湖区，或六位区划代码。', 'Such as 浙江省杭州市西湖区, or its code.'],
  reference: ['填写系统中已有的名称。', 'The name of one that exists.'],
};

const SEVERAL: Label = ['可填多项，用顿号分隔。', 'Several may be given, between commas.'];

async function offeredIn(context: Context, field: Field): Promise<readonly Label[]> {
  const { viewer } = context.principal;
  if (isReferring(field)) {
    const names = new Set((await targetsOf(context, field)).map(({ name }) => name));
    return names.size > MAX_OFFERED_NAMES ? [] : [...names].map(verbatim);
  }
  if (field.kind === 'flag') {
    return Object.values(flagWords(field));
  }
  const choices = field.kind === 'choice' && viewer ? offeredChoices(field, viewer) : undefined;
  return (choices ?? ('choices' in field ? field.choices : [])).map(({ label }) => label);
}

export async function templateOf(job: Job, language: Language): Promise<Workbook> {
  const { context, resource, columns } = job;
  const { viewer } = context.principal;
  const say = (label: Label): string => inLanguage(label, language);
  const defaults = defaultsOf(resource, viewer);
  const blank: BlankColumn[] = [];
  for (const { name, field, examples } of columns) {
    if (field.hidden || (viewer && !canSet(viewer, field, 'create'))) {
      continue;
    }
    // What lies within another column is filled in for a row that has only one to choose from.
    const follows = field.when ?? (isReferring(field) && field.within);
    const required = !follows && parseField(field, defaults[name]).problem !== undefined;
    const hints = [
      required ? (['必填。', 'Required.'] as const) : undefined,
      HINTS[field.kind],
      isMultiple(field) ? SEVERAL : undefined,
      field.help,
    ];
    blank.push({
      heading: say(field.label) + (required ? '*' : ''),
      width: ['region', 'reference', 'longText'].includes(field.kind) ? 28 : 20,
      hint: hints.flatMap((hint) => (hint ? say(hint) : [])).join(say(['', ' '])),
      choices: (examples ?? (await offeredIn(context, field))).map(say),
      strict: field.kind === 'choice' || field.kind === 'flag',
    });
  }
  const title = say(resource.label);
  const workbook = await blankWorkbook(title, blank, resource.import?.maxRows ?? 0);
  return {
    name: `${title}${say(['导入模板', ' import template'])}.xlsx`,
    base64: workbook.toString('base64'),
  };
}
