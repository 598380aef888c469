// A field's name and English label, from its heading.
import { pinyin } from 'pinyin-pro';
import type { Label } from '../../src/config';
import { RESERVED } from '../../src/engine/core/checkFields';
import { exactKey } from '../../src/engine/server/spreadsheet/headings';
import { inWords } from './source';

/** The headings that most registers have. Any other is named in pinyin. */
const USUAL: Readonly<Record<string, RegExp>> = {
  idCard: /^身份证(号码?)?$/,
  phone: /^(联系)?(电话|手机)(号码?)?$|^联系方式$/,
  contact: /^联系人$/,
  address: /^(地址|住址)$/,
  gender: /^性别$/,
  birthDate: /^(出生日期|生日)$/,
  date: /^日期$/,
  time: /^时间$/,
  place: /^地点$/,
  code: /^(编号|编码)$/,
  kind: /^(类别|类型|种类)$/,
  status: /^状态$/,
  quantity: /^数量$/,
  unit: /^单位$/,
  price: /^(单价|价格)$/,
  amount: /^金额$/,
  school: /^学校(名称)?$/,
  note: /^备注$/,
};

/** PostgreSQL has these columns in every table, and lists these parameters. */
const TAKEN = `xmin xmax cmin cmax ctid tableoid order cursor wide name hospitalId`.split(' ');

const MAX_LENGTH = 24;

function spelt(heading: string): string {
  const plain = heading.normalize('NFKC').replace(/(?<=[a-z])(?=[A-Z])/g, ' ');
  const words = pinyin(plain, { toneType: 'none', nonZh: 'consecutive', v: true })
    .toLowerCase()
    .match(/[a-z\d]+/g);
  const joined = (words ?? []).join(' ').replace(/^(?![a-z])/, 'column ');
  const short = joined.replace(new RegExp(`^(.{1,${MAX_LENGTH}})( .*)?$`), '$1');
  return short.replace(/ (.?)/g, (_, first: string) => first.toUpperCase()).slice(0, MAX_LENGTH);
}

export function withoutBrackets(heading: string): string {
  return heading.replace(/(?<=.)\s*[(（].*/, '');
}

/** Gives a function that names one field after another. `wanted` is a name that the manifest needs. */
export function fieldNamer(
  headings: readonly string[],
): (heading: string, wanted?: string) => { name: string; label: Label } {
  const names = new Set([...RESERVED, ...TAKEN].map((name) => name.toLowerCase()));
  // An import knows a column by either label, so an English one may not be another's heading.
  const labels = new Set(headings.map(exactKey));
  return (heading, wanted) => {
    const bare = withoutBrackets(heading);
    const usual = wanted ?? Object.keys(USUAL).find((name) => USUAL[name]?.test(bare));
    // A filter's bounds end in From and To.
    const stem = usual ?? spelt(bare).replace(/(From|To)$/, '$1Value');
    let name = stem;
    for (let nth = 2; !wanted && (names.has(name.toLowerCase()) || name in {}); nth++) {
      name = `${stem}${nth}`;
    }
    names.add(name.toLowerCase());
    const english = inWords(name.replace(/Id$/, '')).replace('Id card', 'ID number');
    const isFree = usual && /\p{Script=Han}/u.test(heading) && !labels.has(exactKey(english));
    labels.add(exactKey(english));
    return { name, label: [heading, isFree ? english : heading] };
  };
}
