// The headings that schools give to the columns of a roster.
import type { Synonyms } from '@/engine/server/spreadsheet/headings';
import { ROSTER_COLUMNS, type RosterColumn } from '../../calls';

const words = (text: string): string[] => text.trim().split(/\s+/);

const CHILD = words('学生 幼儿 儿童 孩子 宝宝 学员 本人 student child pupil');
const GUARDIAN = words(`
  家长 监护人 第一监护人 父母 母亲 妈妈 父亲 爸爸 联系人 紧急联系人 成员 家庭成员 家庭 家属
  guardian parent mother father`);
const TEACHER = words(`
  班主任 班主任老师 副班主任 老师 教师 带班老师 带班教师 主班老师 保健老师 保健医生 校医 校长 园长
  辅导员 任课老师 任课教师 联系老师 生活老师 保育员 负责人 负责老师 班级负责人 年级组长
  学校联系人 teacher classteacher`);

const NAME = words('姓名 名字 name fullname');
const GENDER = words('性别 男女 性别代码 gender sex');
const BIRTH_DATE = words(`
  出生日期 出生年月日 出生年月 出生时间 出生日 生日 birthdate dateofbirth birthday dob 年月日`);
const ID_CARD = words(`
  身份证号 身份证号码 身份证件号 身份证件号码 公民身份号码 公民身份证号 公民身份证号码
  居民身份证号 居民身份证号码 身份证 证件号码 证件号 身份证护照号 身份证护照号码 身份证号护照号
  idcard idnumber idcardnumber`);
const PHONE = words(`
  手机 手机号 手机号码 联系手机 联系电话 电话 电话号码 联系方式 联系号码
  phone mobile phonenumber telephone`);

const CONSENT = [
  ...words('知情同意 是否知情同意 知情同意书 同意书 同意与否 家长同意 家长意见 家长意愿 consent'),
  ...words('是否同意 是否参加 是否同意参加 是否愿意参加 是否自愿参加').flatMap((question) =>
    ['', ...words('窝沟封闭 封闭 涂氟 检查 口腔检查 项目')].map((what) => question + what),
  ),
];

const numbered = (documents: string): string[] =>
  words(documents).flatMap((document) => [`${document}号码`, `${document}号`, document]);

/** Each owner with each thing, in both orders: 家长电话 and 电话(家长). */
function owned(owners: readonly string[], things: readonly string[]): string[] {
  return owners.flatMap((owner) => things.flatMap((thing) => [owner + thing, thing + owner]));
}

const ofChild = (things: readonly string[]): string[] => [...owned(CHILD, things), ...things];

export const SYNONYMS: Synonyms<RosterColumn> = {
  name: [...ofChild(NAME), '学生', '幼儿'],
  gender: ofChild(GENDER),
  birthDate: ofChild(BIRTH_DATE),
  idCard: ofChild(ID_CARD),
  documentType: ofChild([
    ...words('证件类型 身份证件类型 证件类别 身份证件类别 证件种类 证件名称 其他证件类型'),
    ...words('documenttype idtype'),
  ]),
  documentNumber: ofChild([...numbered('其他证件 通行证 港澳台证件 旅行证'), 'documentnumber']),
  passport: ofChild([...numbered('护照'), ...words('passportnumber passportno passport')]),
  hongKongMacaoPermit: ofChild(numbered('港澳通行证 港澳居民来往内地通行证 回乡证')),
  taiwanPermit: ofChild(numbered('台胞证 台湾居民来往大陆通行证 台湾通行证')),
  studentNumber: ofChild(words('全国学籍号 学籍号 学籍号码 学籍 studentnumber 学号')),
  grade: ofChild(words('年级 年级名称 所在年级 就读年级 现年级 年段 grade')),
  className: ofChild(
    words(
      '班级 班级名称 所在班级 就读班级 现班级 年级班级 行政班 班别 班次 班 班号 class classname',
    ),
  ),
  guardianPhone: [...ROSTER_COLUMNS.guardianPhone, ...owned(GUARDIAN, PHONE), ...ofChild(PHONE)],
  consent: [...CONSENT, ...owned(words('家长 监护人 guardian parent parental'), CONSENT)],
  remarks: words('备注 学籍状态 在校状态 就读状态 状态 remarks'),
  ignored: [
    ...GUARDIAN,
    ...TEACHER,
    ...owned(words('同意书 知情同意书'), words('是否上交 是否收回 是否发放 是否签字 日期 编号')),
    ...owned(
      [...GUARDIAN, ...TEACHER],
      [...NAME, ...GENDER, ...BIRTH_DATE, ...ID_CARD, '证件类型'],
    ),
    ...owned(TEACHER, PHONE),
    ...words('序号 编号 民族 年龄 学校 学校名称 住址 家庭住址'),
  ],
};
