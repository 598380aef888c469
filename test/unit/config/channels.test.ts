import { expect, test } from 'vitest';
import { textToApprove } from '../../../src/features/messages/calls';
import { channelsFrom, morningAfter } from '../../../src/features/messages/server/channels';

test.each([
  ['2026-12-31T20:59', undefined],
  ['2026-12-31T21:00', '2027-01-01T00:00:00.000Z'],
  ['2027-01-01T07:59', '2027-01-01T00:00:00.000Z'],
  ['2027-01-01T08:00', undefined],
])('by default, a text at %s in China waits until %s', (time, morning) => {
  expect(morningAfter(channelsFrom({}), new Date(`${time}+08:00`))).toBe(morning);
});

test('there is no default service, and a wrong setting stops the start', () => {
  expect(channelsFrom({}).sms).toBeUndefined();
  const settings = {
    ORAL_HEALTH_SMS: 'tencent',
    ORAL_HEALTH_SMS_ENDPOINT: 'http://127.0.0.1:1',
    ORAL_HEALTH_SMS_KEY_ID: 'id',
    ORAL_HEALTH_SMS_KEY_SECRET: 'secret',
    ORAL_HEALTH_SMS_SIGN_NAME: '示例',
    ORAL_HEALTH_SMS_APP_ID: '1400000001',
  };
  expect(channelsFrom(settings).sms).toMatchObject({ name: 'tencent', variableLength: 6 });
  for (const [name, value] of [
    ['ORAL_HEALTH_SMS', 'huawei'],
    ['ORAL_HEALTH_SMS_KEY_SECRET', ''],
    ['ORAL_HEALTH_SMS_APP_ID', ''],
    ['ORAL_HEALTH_SMS_RECEIPT_SECRET', 'short'],
    ['ORAL_HEALTH_QUIET_HOURS', '21-8'],
  ]) {
    expect(() => channelsFrom({ ...settings, [name]: value })).toThrow(name);
  }
});

test('the text to approve has a variable for each placeholder', () => {
  const body = '{儿童}家长：{date}请带{儿童}来';
  expect(textToApprove(body, null, 'tencent')).toBe('{1}家长：{2}请带{3}来');
  expect(textToApprove(body, 'a，b a', 'aliyun')).toBe('${a}家长：${b}请带${a}来');
  expect(textToApprove(body, null, 'aliyun')).toBe('${child}家长：${date}请带${child}来');
});
