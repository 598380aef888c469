// A row's teeth and answers, and everything that the clinical rules have against its exam.
import type { Label } from '@/config';
import { questionField } from '@/dental/answers';
import { toothProblem, unchartedProblem } from '@/dental/chart';
import { checkCase, type ExamContext } from '@/dental/exam';
import type { Question } from '@/dental/form';
import { ALL_TEETH, toothEntries, type Teeth, type Tooth } from '@/dental/teeth';
import { toothCell } from '@/dental/toothCell';
import type { Parsed } from '@/engine/core/parse';
import { sameValue } from '@/engine/core/record';
import type { Values } from '@/engine/core/resource';
import { readCell } from '@/engine/server/import/cells';
import type { Entry } from '@/engine/server/import/entries';
import { quoted } from '@/engine/server/import/faults';
import { isAmong, isBlank } from '@/engine/server/spreadsheet/values';
import type { CaseValues } from '@/resources/case';
import type { Case } from '../../calls';
import { questionColumn, toothColumn } from './columns';

const CONSENT_ENDED: Label = [
  '家长此后已拒绝或撤回同意，不能用更早的同意书覆盖',
  'Consent has since been refused or withdrawn, and an earlier form cannot restore it',
];

function notAsked(text: string): Label {
  return [
    `该模型的问卷中没有${quoted(text)}。每行写一题，格式为“题目：回答”`,
    `This model does not ask ${quoted(text)}. Write each on a line of its own, as “question: answer”`,
  ];
}

const NOT_ASKED: Label = [
  '该模型的问卷中没有这道题，请留空',
  'This model does not ask this question. Leave it empty',
];

export type ToothReader = (number: number, text: string) => Parsed<Tooth>;

const TOOTH_COLUMNS = ALL_TEETH.map((number) => [number, toothColumn(number)] as const);

/** An empty cell leaves a tooth as it is, and so does one that says the same in other words. */
export function readTeeth(entry: Entry, readTooth: ToothReader): void {
  const stored = (entry.before as Case | undefined)?.teeth;
  const teeth: Partial<Record<number, Tooth>> = {};
  for (const [number, column] of TOOTH_COLUMNS) {
    const cell = entry.cells[column];
    if (cell && !isBlank(cell)) {
      const { value, problem } = readTooth(number, cell.text);
      const had = stored?.[number];
      if (problem) {
        entry.problems[column] = problem;
      } else if (
        !had ||
        !(sameValue(had, value) || sameValue(toothCell(number, had), toothCell(number, value)))
      ) {
        teeth[number] = value;
      }
    }
  }
  if (Object.keys(teeth).length > 0) {
    entry.values.teeth = { ...stored, ...teeth };
  }
}

/** Splits an export's one cell of answers. A line that names no question continues the one above. */
function answersIn(entry: Entry, questions: readonly Question[]): Map<Question, string> {
  const cell = entry.cells.answers;
  const longestFirst = questions.toSorted((one, other) => other.text.length - one.text.length);
  const answers = new Map<Question, string>();
  let last: Question | undefined;
  for (const line of cell && !isBlank(cell) ? cell.text.split(/\r?\n/) : []) {
    const asked = longestFirst.find(
      ({ text }) => line.startsWith(text) && /^\s*[:：]/.test(line.slice(text.length)),
    );
    if (asked) {
      answers.set((last = asked), line.slice(asked.text.length).replace(/^\s*[:：]\s*/, ''));
    } else if (last?.kind === 'text') {
      answers.set(last, `${answers.get(last)}\n${line}`);
    } else if (line.trim()) {
      entry.problems.answers ??= notAsked(line);
    }
  }
  return answers;
}

export function readAnswers(entry: Entry, questions: readonly Question[]): void {
  const { cells, values, problems } = entry;
  const stored = (entry.before as Case | undefined)?.answers;
  const isQuestion = (name: string): boolean => name.startsWith(questionColumn({ text: '' }));
  const filled = Object.keys(cells).filter(isQuestion);
  if (filled.length === 0 && !cells.answers) {
    return;
  }
  const inOneCell = answersIn(entry, questions);
  const answers: Values = {};
  for (const question of questions) {
    const text = inOneCell.get(question);
    const cell = cells[questionColumn(question)] ?? (text ? { type: 'text', text } : undefined);
    const { value, problem } = cell ? readCell(questionField(question), cell) : {};
    const had = stored?.[question.id];
    if (problem) {
      problems[questionColumn(question)] = problem;
    } else if (
      value !== undefined &&
      !(typeof had === 'string' && isAmong(cell?.text ?? '', [had]))
    ) {
      answers[question.id] = value;
    }
  }
  const asked = questions.map(questionColumn);
  for (const name of filled) {
    const cell = cells[name];
    if (!asked.includes(name) && cell && !isBlank(cell)) {
      problems[name] = NOT_ASKED;
    }
  }
  if (Object.keys(answers).length > 0) {
    values.answers = { ...stored, ...answers };
  }
}

/** Notes each tooth's problem in its column, since `checkCase` reports only the first. */
function noteToothProblems({ problems }: Entry, teeth: Teeth, context: ExamContext): void {
  const unreadable = ALL_TEETH.filter((number) => toothColumn(number) in problems);
  for (const [number, tooth] of toothEntries(teeth)) {
    const problem = toothProblem(number, tooth, teeth, context);
    if (problem) {
      problems[toothColumn(number)] ??= problem;
    }
  }
  const attempted = Object.fromEntries(unreadable.map((number) => [number, { code: '' }]));
  const missing = unchartedProblem({ ...attempted, ...teeth }, context);
  if (missing) {
    problems.teeth = missing;
  }
}

/** Consent can be withdrawn after treatment, but a case cannot be saved so at once: it takes two writes. */
function withdrewAfterwards({ cells, before }: Entry, values: CaseValues): boolean {
  const { consent, consentDate, treatmentDate } = values;
  const ended = before?.consent === 'withdrawn' ? [consentDate, before.consentDate] : [consentDate];
  return (
    cells.consent !== undefined &&
    consent === 'withdrawn' &&
    before?.consent !== 'refused' &&
    ended.every(
      (date) => typeof date === 'string' && treatmentDate !== null && treatmentDate <= date,
    )
  );
}

/** An old export must not undo a guardian's later refusal or withdrawal. */
function revivesConsent({ before, seed }: Entry, { consent, consentDate }: CaseValues): boolean {
  const stored = (before ?? seed) as CaseValues | undefined;
  const ended = stored?.consent === 'withdrawn' || stored?.consent === 'refused';
  return (
    ended &&
    consent !== stored.consent &&
    ['given', 'unknown'].includes(consent) &&
    (consentDate ?? '') <= (stored.consentDate ?? '')
  );
}

/** Notes the entry's problems, and gives its case as it would be stored. */
export function checkExam(entry: Entry, defaults: Values, context: ExamContext): CaseValues {
  const whole = { ...(entry.before ?? defaults), ...entry.values } as CaseValues;
  const checked = checkCase(whole, context);
  let { problems } = checked;
  if (problems.consent && withdrewAfterwards(entry, whole)) {
    // The date is the withdrawal's, so it follows the treatment.
    entry.interim = {
      consent: 'given',
      confirmed: [...new Set([...whole.confirmed, 'lateConsent'])],
    };
    ({ problems } = checkCase({ ...whole, ...entry.interim }, context));
  }
  if (revivesConsent(entry, whole)) {
    problems.consent = CONSENT_ENDED;
  }
  const { teeth, ...others } = problems;
  if (teeth) {
    noteToothProblems(entry, whole.teeth ?? {}, context);
  }
  for (const [name, problem] of Object.entries(others)) {
    entry.problems[name] ??= problem;
  }
  return checked.values;
}
