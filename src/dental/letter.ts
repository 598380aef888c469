// What a guardian reads before consenting. The paper letter and the phone's page show the same words.
import { addDays, verbatim, type Label } from '@/config';
import { Programme, Round } from './form';
import { treatmentName } from './reportWords';

export interface LetterFacts {
  readonly programme: number;
  readonly yearType: number;
  /** Only the government's programmes are known to be free. */
  readonly free: boolean;
  /** The model type's own text. */
  readonly letter: string | null;
  readonly hospital: string;
  /** Null if the children come by appointment. */
  readonly school: string | null;
  readonly startDate: string;
  readonly endDate: string;
  readonly hospitalTelephone: string | null;
}

type Period = Pick<LetterFacts, 'startDate' | 'endDate'>;

interface LetterSource extends Pick<LetterFacts, 'hospitalTelephone'> {
  readonly model: Period & {
    readonly type: number;
    readonly yearType: number;
    readonly edition: string | null;
    readonly names: Readonly<Record<string, unknown>>;
  };
  readonly modelType: Pick<LetterFacts, 'letter'>;
}

export function letterFacts({ model, modelType, hospitalTelephone }: LetterSource): LetterFacts {
  const { schoolId: school, hospitalId: hospital } = model.names;
  return {
    programme: model.type,
    yearType: model.yearType,
    free: model.edition === 'government',
    letter: modelType.letter,
    hospital: String(hospital),
    school: typeof school === 'string' ? school : null,
    startDate: model.startDate,
    endDate: model.endDate,
    hospitalTelephone,
  };
}

function visit({ programme, hospital, school, startDate, endDate }: LetterFacts): Label {
  const [zh, en] = treatmentName(programme);
  const days: Label =
    startDate === endDate
      ? [startDate, `on ${startDate}`]
      : [`${startDate} 至 ${endDate}`, `between ${startDate} and ${endDate}`];
  const place: Label = school ? [`到${school}`, ` at ${school}`] : ['', ''];
  return [
    `${hospital}将于 ${days[0]} ${place[0]}为孩子做口腔检查，并在您同意后，为适合的孩子做${zh}。`,
    `${hospital} will examine your child's teeth${place[1]} ${days[1]}. If you agree and it suits your child, the dentist will apply ${en}.`,
  ];
}

function procedure({ programme, yearType }: LetterFacts): Label {
  if (programme === Programme.fluoride) {
    return [
      '怎么做：医生擦干牙面，涂上薄薄一层含氟材料。牙面可能暂时发黄，个别孩子会恶心或过敏。孩子有哮喘、过敏或口腔溃疡时不涂氟。涂氟能减少龋齿，但不能代替刷牙。',
      'What is done: the dentist dries the teeth and paints on a thin coat of fluoride. They may look yellow for a while, and a few children feel sick or react to it. A child with asthma, an allergy or a mouth ulcer is not treated. It lessens decay, and does not replace brushing.',
    ];
  }
  return yearType === Round.revisit
    ? [
        '怎么做：本次是复查。医生查看上次封闭的牙，封闭剂脱落的重新封闭，不磨牙、不打针。封闭后咬合可能暂时偏高。封闭能减少龋齿，但不能代替刷牙。',
        'What is done: at this revisit the dentist checks the sealed teeth, and seals again where the sealant is lost, with no drill or needle. The bite may feel high for a while. It lessens decay, and does not replace brushing.',
      ]
    : [
        '怎么做：医生清洁并吹干牙面，涂上封闭剂，再用光照使它变硬。没有长全或已经龋坏的牙不封闭。封闭后咬合可能暂时偏高，封闭剂也可能脱落，需要复查。封闭能减少龋齿，但不能代替刷牙。',
        'What is done: the dentist cleans and dries the tooth, paints on the sealant and sets it with a light. A tooth that is decayed or not fully grown is left. The bite may feel high for a while, and sealant can come off, so it is checked later. It lessens decay, and does not replace brushing.',
      ];
}

function cost({ programme, free }: LetterFacts): Label {
  const [zh, en] = treatmentName(programme);
  return free
    ? [
        `费用：本次检查和${zh}免费，不向家长收取任何费用。`,
        `Cost: the exam and the ${en} are free. You pay nothing.`,
      ]
    : [
        '费用：是否收费、如何收费，请在同意前向医院了解。',
        'Cost: ask the hospital about any charge before you agree.',
      ];
}

const DATA: Label = [
  '孩子的信息：医院保存孩子的身份信息、您的电话和检查结果，用于告知结果、安排复查和项目统计。您可以向医院要求查阅、更正或删除。',
  "Your child's data: the hospital keeps their identity, your phone number and the findings, to tell you the result, plan revisits and count the work. You may ask it to show, correct or erase them.",
];

function choice({ hospitalTelephone: phone }: LetterFacts): Label {
  const ask: Label = phone
    ? [`如有疑问，请致电 ${phone}。`, ` For questions, call ${phone}.`]
    : ['', ''];
  return [
    `自愿参加：是否参加由您决定，同意后也可以撤回。${ask[0]}`,
    `Your choice: taking part is up to you, and you may withdraw later.${ask[1]}`,
  ];
}

/** It leaves out the return date, which moves with the day and so would change the text's version. */
export function letterParagraphs(facts: LetterFacts): Label[] {
  const own = (facts.letter ?? '').split('\n').filter((paragraph) => paragraph.trim());
  return [visit(facts), ...own.map(verbatim), procedure(facts), cost(facts), DATA, choice(facts)];
}

/** The two things that a guardian agrees to or refuses, each by itself. */
export function consentQuestions(programme: number): Record<'treatment' | 'data', Label> {
  const [zh, en] = treatmentName(programme);
  return {
    treatment: [`是否同意孩子做${zh}？`, `Do you agree to ${en} for your child?`],
    data: [
      '是否同意医院保存孩子的信息和检查结果？',
      "Do you agree that the hospital keeps your child's data and findings?",
    ],
  };
}

/** The last weekday before the visit; after that, the visit's last day; and null once it is over. */
export function returnDate({ startDate, endDate }: Period, today: string): string | null {
  const sinceFriday = [2, 3][new Date(startDate).getUTCDay()] ?? 1;
  return [addDays(startDate, -sinceFriday), endDate].find((day) => day >= today) ?? null;
}
