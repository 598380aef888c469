import type { Label } from '@/config';
import type { FieldKind } from '../fields';
import type { FormatName } from '../formats';

/** In English a kind goes by its name in the manifest. */
export const KINDS: Readonly<Record<FieldKind, string>> = {
  text: '文本',
  longText: '多行文本',
  secret: '密钥（只写）',
  number: '数字',
  money: '金额',
  flag: '开关',
  date: '日期',
  moment: '时间',
  data: '结构化数据',
  choice: '单选',
  choices: '多选',
  region: '地区',
  reference: '关联',
  references: '关联多个',
  image: '图片',
  files: '文件',
  video: '视频',
  audio: '音频',
  richText: '富文本',
  table: '子表',
};

export const FORMATS: Readonly<Record<FormatName, Label>> = {
  phone: ['手机号格式', 'a mobile number'],
  telephone: ['手机号或座机号格式', 'a mobile or landline number'],
  idCard: ['身份证号格式', 'an ID number'],
  document: ['证件号码', 'a document number'],
  code: ['8到14位字母或数字', '8 to 14 letters or digits'],
  digits: ['只含数字', 'digits only'],
  link: ['链接格式', 'a link'],
};
