// A case's columns: its fields, those that find its model, and one for each tooth and question.
import { joinWithCommas, verbatim, type Label } from '@/config';
import { questionField } from '@/dental/answers';
import type { Question } from '@/dental/form';
import { ALL_TEETH, type Tooth } from '@/dental/teeth';
import { toothCell, toothHeading, usualCells } from '@/dental/toothCell';
import { longText, text } from '@/engine/core/fields';
import type { Row } from '@/engine/core/resource';
import { readAll, unrestricted, type Context } from '@/engine/server/gateway';
import type { Column } from '@/engine/server/import/entries';
import { caseResource } from '@/resources/case';
import { modelType } from '@/resources/modelType';
import { ROSTER_COLUMNS, type Case } from '../../calls';
import { mayView, readQuestions } from '../modelTypes';
import { DOCUMENT_COLUMNS } from '../roster/numbers';
import { SYNONYMS } from '../roster/synonyms';

const { fields } = caseResource;
const ROSTER_WORDS: Readonly<Record<string, readonly string[]>> = SYNONYMS;

const ofHospital = { within: { hospitalId: 'hospitalId' } };
const byIdCard = {
  required: false,
  help: [
    '有身份证号或已在名单中时可不填。',
    'Not needed with an ID number, or for a child on the roster.',
  ],
} as const;

/** Where a case's columns differ from what its manifest gives. */
const OVERRIDES: Readonly<Record<string, Partial<Column>>> = {
  modelId: { custom: true, aliases: ['模型名称', 'Model name'] },
  gender: { field: { ...fields.gender, ...byIdCard } },
  birthDate: { field: { ...fields.birthDate, ...byIdCard } },
  grade: {
    custom: true,
    field: text(fields.grade.label, { help: ['如 二年级、大班。', 'Such as 2.'] }),
  },
  className: { custom: true },
  consent: { aliases: ['家长同意', '是否同意'] },
  examinerId: { field: { ...fields.examinerId, ...ofHospital }, aliases: ['检查者'] },
  operatorId: {
    field: { ...fields.operatorId, ...ofHospital },
    aliases: ['操作者', '封闭医生', '涂氟医生'],
  },
  treatmentDate: { aliases: ['封闭日期', '涂氟日期'] },
  material: { aliases: ['材料名称', '封闭材料', '涂氟材料'] },
  batch: { aliases: ['材料批号', '生产批号', 'Lot'] },
  confirmed: {
    field: {
      ...fields.confirmed,
      help: ['仅在预览要求核实时填写。', 'Only for a row that the preview asks you to confirm.'],
    },
  },
  fluorideApplied: { aliases: ['是否涂氟'] },
};

const MODEL_COLUMNS: readonly Column[] = [
  {
    name: 'schoolId',
    field: fields.schoolId,
    aliases: ['学校名称', '幼儿园', 'School name'],
    custom: true,
  },
  { name: 'modelTypeId', field: fields.modelTypeId, aliases: ['项目', '项目类型'], custom: true },
  { name: 'year', field: fields.year, aliases: ['学年', '年份'] },
  { name: 'yearType', field: fields.yearType, aliases: [] },
];

export function toothColumn(number: number): string {
  return `tooth ${number}`;
}

/** Named by the question's text, since one question may be on several forms. */
export function questionColumn(question: Pick<Question, 'text'>): string {
  return `question ${question.text}`;
}

function columnOfTooth(number: number): Column {
  const value = (row: Row): Tooth | undefined => (row as Case).teeth?.[number];
  const help: Label = [
    '检查结果（文字或 WHO 代码），其后用分号写封闭情况。未检查的牙留空。',
    'The finding, in words or as a WHO code, then any sealing after semicolons. Empty if not charted.',
  ];
  return {
    name: toothColumn(number),
    field: text(toothHeading(number), { help }),
    aliases: [`${number}`, `${number}牙`, `牙${number}`],
    custom: true,
    examples: usualCells(number),
    part: { value, shown: (row) => toothCell(number, value(row)) },
  };
}

function columnOfQuestion(question: Question): Column {
  const value = (row: Row): (string | number)[] => {
    const { form, answers } = row as Case;
    const asked = form?.questions.find((one) => one.text === question.text);
    return [(asked && answers?.[asked.id]) ?? []].flat();
  };
  return {
    name: questionColumn(question),
    field: { ...questionField(question), required: false },
    aliases: [],
    custom: true,
    part: {
      value,
      shown: (row) => joinWithCommas(value(row).map((item) => verbatim(String(item)))),
    },
  };
}

async function questionsFor(context: Context): Promise<Question[]> {
  const byText = new Map<string, Question>();
  for (const type of await readAll(unrestricted(context), modelType)) {
    const questions = mayView(context.principal, type) ? await readQuestions(context, type) : [];
    questions.forEach((question) => byText.set(question.text, question));
  }
  return [...byText.values()];
}

export async function caseColumns(
  context: Context,
  declared: readonly Column[],
): Promise<Column[]> {
  return [
    ...declared.map((column) => ({
      ...column,
      aliases: ROSTER_WORDS[column.name] ?? column.aliases,
      ...OVERRIDES[column.name],
    })),
    ...DOCUMENT_COLUMNS.map((name) => ({
      name,
      field: text(ROSTER_COLUMNS[name], { hidden: true }),
      aliases: SYNONYMS[name],
      custom: true,
    })),
    ...MODEL_COLUMNS,
    ...ALL_TEETH.map(columnOfTooth),
    ...(await questionsFor(context)).map(columnOfQuestion),
    // An export has all of a case's answers in one cell. Their changes show under each question.
    {
      name: 'answers',
      field: longText(fields.answers.label, { hidden: true }),
      aliases: [],
      custom: true,
      part: { value: () => null, shown: () => ['', ''] },
    },
  ];
}
