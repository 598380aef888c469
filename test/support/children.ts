// Synthetic children, and rosters of them. The area code 330199 is unassigned.
const WEIGHTS = [7, 9, 10, 5, 8, 4, 2, 1, 6, 3, 7, 9, 10, 5, 8, 4, 2];

/** A different child for each serial number below 300,000, by default born before any in the demo. */
export function childNumbered(serial, values = {}, birthYear = 2012) {
  const birthDate = new Date(Date.UTC(birthYear, 0, 1 + (serial % 360))).toISOString().slice(0, 10);
  const digits = `330199${birthDate.replaceAll('-', '')}${String(Math.floor(serial / 360)).padStart(3, '0')}`;
  const sum = WEIGHTS.reduce((total, weight, index) => total + weight * Number(digits[index]), 0);
  return {
    name: `测${String.fromCodePoint(0x4e00 + (serial % 20_000))}`,
    gender: 1 - (Number(digits[16]) % 2),
    birthDate,
    idCard: digits + '10X98765432'[sum % 11],
    guardianPhone: String(12_870_000_000 + serial),
    grade: 2,
    className: '1',
    ...values,
  };
}

export function rosterCsv(children) {
  const lines = children.map((child) =>
    [
      child.name,
      '男女'[child.gender],
      child.birthDate,
      child.idCard ?? '',
      child.grade,
      child.className,
      child.guardianPhone ?? '',
    ].join(),
  );
  return ['姓名,性别,出生日期,身份证号,年级,班级,家长电话', ...lines].join('\n');
}

/** Posts a roster's form, and gives the whole answer. */
export function uploadRoster(client, content, fields, name = '名单.csv') {
  const body = new FormData();
  for (const [key, value] of Object.entries(fields)) {
    body.append(key, typeof value === 'object' ? JSON.stringify(value) : String(value));
  }
  body.append('file', new Blob([content]), name);
  return client.send('/api/fad/model/upload/', { method: 'POST', headers: client.headers, body });
}
