import {
  choice,
  data,
  defineResource,
  enumeration,
  flag,
  longText,
  moment,
  number,
  reference,
  text,
} from '../manifest';
import { WRITERS } from './message';

export const outcomes = enumeration(
  ['notified', '已通知', 'Notified', 'success'],
  ['delivered', '已送达', 'Delivered', 'success'],
  ['accepted', '网关已接收', 'Accepted by the gateway', 'success'],
  ['waiting', '等待发送', 'Waiting', 'info'],
  ['retrying', '尚未确认，将重试', 'Not confirmed, will retry', 'warning'],
  ['unconfirmed', '未确认，可能已发出', 'Not confirmed, may have gone out', 'warning'],
  ['failed', '发送失败', 'Failed', 'error'],
  ['undelivered', '未送达', 'Not delivered', 'error'],
  ['noChannel', '未发送：无通道', 'Not sent: no channel', 'error'],
  ['noPhone', '未发送：无电话', 'Not sent: no phone', 'neutral'],
  [
    'noCase',
    '未发送：个案已删除、转出或换人',
    'Not sent: case deleted, moved or now another child',
    'neutral',
  ],
  ['declined', '未发送：家长不同意', 'Not sent: declined', 'neutral'],
  ['needless', '未发送：已无需提醒', 'Not sent: no longer needed', 'neutral'],
  ['noAccount', '未发送：账号已删除', 'Not sent: account deleted', 'neutral'],
  ['cancelled', '已取消', 'Cancelled', 'neutral'],
);

export type Outcome = (typeof outcomes)[number]['value'];

/** The guardians who surely got nothing, and so cannot get a message twice. */
export const MISSED: readonly Outcome[] = [
  'failed',
  'undelivered',
  'noChannel',
  'noPhone',
  'declined',
];

export const answers = enumeration(
  ['accepted', '已接收', 'Accepted'],
  ['refused', '网关拒收', 'Refused'],
  ['blocked', '账号、签名或模板不可用', 'Account, signature or template not usable'],
  ['unfit', '不符合短信限制', 'Does not fit an SMS'],
  ['error', '网关出错或繁忙', 'Gateway error, or busy'],
  ['busy', '网关要求等待', 'Asked to wait'],
  ['limited', '该号码已达上限', "At this phone's limit"],
  ['redirected', '网关地址被重定向', 'Redirected'],
  ['unreachable', '无法连接网关', 'Could not connect'],
  ['silent', '超时或连接中断', 'Timed out or cut off'],
);

export type GatewayAnswer = (typeof answers)[number]['value'];

/** Enough for any SMS gateway, and a bound on what filled-in placeholders can add up to. */
export const MAX_FILLED_LENGTH = 1000;

/** It may name a child, and the log outlives the message. */
const filledIn = { required: true, max: MAX_FILLED_LENGTH, unlogged: true } as const;

/** One message on its way to one person. Only the server writes it. */
export const delivery = defineResource({
  name: 'delivery',
  label: ['发送记录', 'Delivery'],
  route: '/push/message/delivery',
  pages: 'dialog',
  api: '/api/msg/delivery',
  menu: { icon: 'list', label: ['发送记录', 'Deliveries'], hidden: true },
  access: { read: WRITERS, scope: { through: 'messageId' } },
  fields: {
    messageId: reference(['消息', 'Message'], 'message', { required: true, owned: true }),
    name: text(['员工或儿童', 'Staff member or child'], {
      required: true,
      search: true,
      unlogged: true,
    }),
    phone: text(['家长电话', "Guardian's phone"], { format: 'telephone', personal: true }),
    title: text(['标题', 'Title'], filledIn),
    body: longText(['内容', 'Text'], filledIn),
    outcome: choice(['结果', 'Outcome'], outcomes, { required: true }),
    attempts: number(['尝试次数', 'Attempts'], { required: true, decimals: 0, default: 0 }),
    triedAt: moment(['最近尝试', 'Last attempt']),
    nextAt: moment(['下次尝试', 'Next attempt']),
    answer: choice(['最近应答', 'Last answer'], answers),
    detail: text(['应答详情', 'Answer in detail'], { max: 300, unlogged: true }),
    key: text(['投递编号', 'Delivery id'], { exact: true }),
    serial: text(['短信流水号', 'SMS serial number'], { unlogged: true }),
    accountId: number(['账号', 'Account'], { decimals: 0, hidden: true }),
    caseId: number(['个案', 'Case'], { decimals: 0, hidden: true }),
    inDoubt: flag(['可能已发出', 'May have gone out'], { hidden: true }),
    channel: text(['通道', 'Channel'], { hidden: true }),
    particulars: data<Record<string, string | null>>(['占位符', 'Placeholders'], {
      unlogged: true,
    }),
    queuedAt: moment(['排队时间', 'Queued at'], { hidden: true }),
    checkAt: moment(['查询回执', 'Next look for a receipt']),
  },
  actions: {
    resend: {
      label: ['补发', 'Send again'],
      allow: ['push'],
      when: { outcome: MISSED, 'messageId.status': ['sending', 'finished'] },
    },
  },
  list: {
    columns: ['name', 'phone', 'outcome', 'attempts', 'triedAt', 'answer', 'body'],
    filters: ['messageId', 'outcome', 'phone'],
    order: '+id',
  },
});
