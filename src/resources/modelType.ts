import { programmes } from '../config/enumerations';
import { verbatim } from '../config/label';
import { Programme } from '../dental/form';
import { ALL_TEETH, FIRST_MOLARS, isMolar } from '../dental/teeth';
import {
  choice,
  choices,
  defineResource,
  enumeration,
  everyone,
  longText,
  number,
  reference,
  references,
  text,
} from '../manifest';

const colours = enumeration(
  ['#597CFF', '蓝', 'Blue'],
  ['#13A8A8', '青', 'Teal'],
  ['#52A41A', '绿', 'Green'],
  ['#FA8C16', '橙', 'Orange'],
  ['#EB2F96', '粉', 'Pink'],
  ['#722ED1', '紫', 'Purple'],
);

const chartings = enumeration(
  ['target', '仅目标牙', 'Target teeth'],
  ['whole', '全口', 'Whole mouth'],
);

const groovedTeeth = ALL_TEETH.filter((tooth) => isMolar(tooth) || tooth % 10 >= 4).map(
  (tooth) => ({ value: tooth, label: verbatim(String(tooth)) }),
);

const sealant = { type: [Programme.sealant] };
const percent = { min: 0, max: 100, decimals: 1, required: true } as const;
const age = { min: 0, max: 30, decimals: 0 } as const;

export const modelType = defineResource({
  name: 'modelType',
  label: ['模型类型', 'Model type'],
  route: '/type/config',
  pages: { edit: 'edit', show: 'detail' },
  api: '/api/fad/model/type',
  menu: { icon: 'settings', label: ['配置模型类型', 'Model types'] },
  access: { read: ['super_admin'], write: ['super_admin'], lookup: everyone, scope: 'shared' },
  fields: {
    name: text(['类型名称', 'Type name'], { required: true, max: 30, search: true }),
    type: choice(['项目', 'Programme'], programmes, { required: true, fixed: true }),
    color: choice(['颜色', 'Colour'], colours, {
      required: true,
      default: '#597CFF',
      swatches: true,
    }),
    charting: choice(['检查范围', 'Must chart'], chartings, {
      help: [
        '留空时，窝沟封闭查目标牙，涂氟查全口',
        'If empty: target teeth for sealant, the whole mouth for fluoride',
      ],
    }),
    targetTeeth: choices(['目标牙', 'Target teeth'], groovedTeeth, {
      default: FIRST_MOLARS,
      when: sealant,
      required: true,
    }),
    minAge: number(['最小年龄', 'Youngest age'], {
      ...age,
      help: ['年龄不符只提醒，不阻止', 'An age outside the range warns, and does not block'],
    }),
    maxAge: number(['最大年龄', 'Oldest age'], { ...age, atLeast: 'minAge' }),
    revisitMonths: number(['复查间隔（月）', 'Months to revisit'], {
      required: true,
      decimals: 0,
      min: 1,
      max: 24,
      default: 6,
    }),
    examTarget: number(['检查率目标(%)', 'Exam rate target (%)'], { ...percent, default: 90 }),
    sealingTarget: number(['封闭率目标(%)', 'Sealing target (%)'], {
      ...percent,
      default: 90,
      when: sealant,
    }),
    intactTarget: number(['完好率目标(%)', 'Intact target (%)'], {
      ...percent,
      default: 85,
      when: sealant,
    }),
    questionIds: references(['问卷题目', 'Questions'], 'question', {
      max: 50,
      ordered: true,
      help: ['按此顺序提问，可用箭头调整', 'Asked in this order, which the arrows change'],
    }),
    viewerIds: references(['可查看的医院', 'Hospitals that view'], 'hospital', {
      help: ['留空表示全部医院', 'Empty means every hospital'],
    }),
    managerIds: references(['可管理的医院', 'Hospitals that manage'], 'hospital', {
      help: ['留空表示可查看的医院都可管理', 'Empty means all that may view it'],
    }),
    letter: longText(['告家长书', 'Letter to parents'], { max: 800 }),
    aftercare: longText(['注意事项', 'Aftercare'], { max: 400 }),
  },
  unique: [['name']],
  sections: [
    { label: ['基本信息', 'Basics'], fields: ['name', 'type', 'color'] },
    {
      label: ['检查与复查', 'Exam and revisit'],
      fields: ['charting', 'targetTeeth', 'minAge', 'maxAge', 'revisitMonths'],
    },
    { label: ['考核指标', 'Targets'], fields: ['examTarget', 'sealingTarget', 'intactTarget'] },
    {
      label: ['问卷与适用医院', 'Questionnaire and hospitals'],
      fields: ['questionIds', 'viewerIds', 'managerIds'],
    },
    { label: ['给家长的文字', 'Texts for parents'], fields: ['letter', 'aftercare'] },
  ],
  copy: true,
  list: {
    columns: ['name', 'type', 'color', 'charting', 'minAge', 'maxAge', 'revisitMonths'],
    filters: ['type'],
    order: '+id',
  },
});

/** How quotas, models and cases name their type. */
export const modelTypeId = reference(['模型类型', 'Model type'], 'modelType', {
  required: true,
  fixed: true,
});
