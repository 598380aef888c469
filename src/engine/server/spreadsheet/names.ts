// How people write a person's name, and what they write beside it.

const MAX_NAME_LENGTH = 50;

const SURNAMES =
  '王李张刘陈杨黄赵吴周徐孙马朱胡郭何林高罗郑梁谢宋唐许邓韩冯曹彭曾肖田董潘袁蔡蒋余于杜叶程魏苏吕丁任卢' +
  '姚沈钟姜崔谭陆范汪廖石金韦贾夏付傅方邹熊白孟秦邱侯江尹薛闫段雷龙黎史陶贺毛郝顾龚邵万覃武钱戴严莫孔向' +
  '常汤康易乔赖文施洪季章倪俞柳苗卫华褚葛吉鲁殷庄温颜欧司诸';

const DOUBLE_SURNAME = '欧阳|司马|上官|诸葛|司徒|皇甫|东方|夏侯|慕容|令狐';

/** What reads like a whole name. */
export const PERSON = new RegExp(
  `^([${SURNAMES}]\\p{Script=Han}{1,2}|(${DOUBLE_SURNAME})..|\\p{Script=Han}+·\\p{Script=Han}+)$`,
  'u',
);

const HAN = /[\p{Script=Han}\p{Co}]/u;
/** Nearly every name, which is thus spared the rest. */
const PLAIN = /^[\u4e00-\u9fff]{1,4}$/;
const DOTS = /\s*[.·•・･‧∙⋅●▪。﹒˙\u0387]+\s*/g;
const MARK = '[\\p{So}\\p{No}※√×#]\\uFE0F?';
const BRACKETED = '[([{【〔《「“][^()[\\]【】〔〕]*[)\\]}】〕》」”]';
const ROLE = '副?[班组队]长|\\S{0,2}委员|\\S{0,2}课代表|借读生?|插班生?|转入|新生|住校|走读';
/** These are notes even with nothing to set them off, where a whole name comes before. */
const UNPARTED =
  '(?<=\\p{Script=Han}{2})(副?[班组]长|借读生?|插班生?)|(?<=\\p{Script=Han}{3})\\s+[男女]';

/** A place in the list or a mark before the name, and marks, brackets or a role after it. */
const BEFORE = new RegExp(
  `^(\\d{1,3}([.、\\s]|(?=\\p{Script=Han}{2}))(?![年班号人名])|${MARK}|\\*|${BRACKETED}|\\s)+`,
  'u',
);
const AFTER = new RegExp(
  `(${BRACKETED}|${UNPARTED}|${MARK}|[\\s/,、—-](${ROLE})|[\\s,、;。])+$`,
  'u',
);

function plainWidth(text: string): string {
  // Not NFKC throughout, which would replace some rare characters with their common forms.
  return text.replace(/[！-～]/g, (wide) => wide.normalize('NFKC'));
}

function withoutNotes(text: string): string {
  const bare = plainWidth(text).replace(BEFORE, '').replace(AFTER, '');
  // After a shorter name, an asterisk may hide a character.
  return bare.replace(/(?<=[^*]{3})\*$/u, '');
}

/** A name is also padded with spaces, or wrapped to fit its cell, but into shorter pieces. */
export function holdsSeveralNames(text: string): boolean {
  const bare = withoutNotes(text.slice(0, MAX_NAME_LENGTH * 2));
  if (!HAN.test(bare)) {
    return bare.split(/[\r\n]+/).filter((line) => /\S\s+\S/.test(line)).length > 1;
  }
  const parts = bare.split(/\s+/);
  if (new RegExp(`^(${DOUBLE_SURNAME})\\s+..$`, 'u').test(bare)) {
    return false;
  }
  const lengths = (separator: RegExp, letters = HAN): number[] =>
    bare
      .replace(DOTS, '·')
      .split(separator)
      .map((part) => Array.from(part).filter((letter) => letters.test(letter)).length)
      .filter((length) => length > 1);
  const spaced = lengths(/\s+/);
  return (
    parts.filter((part) => PERSON.test(part)).length > 1 ||
    lengths(/[\r\n\t、,;/]+/, /[\p{L}\p{Co}]/u).length > 1 ||
    (spaced.length > 1 && spaced.includes(3) && Math.max(...spaced) === 3)
  );
}

export function readName(text: string): string | undefined {
  if (PLAIN.test(text)) {
    return text;
  }
  if (text.length > MAX_NAME_LENGTH * 2 || holdsSeveralNames(text)) {
    return undefined;
  }
  const bare = withoutNotes(text);
  const name = HAN.test(bare)
    ? bare.replace(DOTS, '·').replace(/\s/g, '')
    : bare.replace(/\s+/g, ' ');
  // A question mark, or half a character, stands where saving the file lost a rare one. So do
  // brackets after a surname alone, in which the character is described.
  const isIntact =
    /[\p{L}\p{Co}]/u.test(name) &&
    !/^[#=,]|[?:*<>&\uFFFD\p{Cc}\p{Cs}]|\d{6}/u.test(name) &&
    !/[\uFFFD□]/.test(text) &&
    (Array.from(name).length > 1 || bare === text) &&
    !(HAN.test(name) && /[()]/.test(name));
  return isIntact && name.length <= MAX_NAME_LENGTH ? name : undefined;
}
