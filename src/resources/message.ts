import { everyone, roles } from '../config/roles';
import { choice, choices, data, defineResource, enumeration, moment, reference } from '../manifest';
import { year } from './model';
import { byOwner, ownership, wording } from './pushTemplate';

const audiences = enumeration(
  ['role', '员工：按角色', 'Staff, by role'],
  ['hospital', '员工：按医院', 'Staff, by hospital'],
  ['model', '家长：按模型', 'Guardians, by model'],
  ['school', '家长：按学校', 'Guardians, by school'],
  ['consent', '家长：未答复知情同意', 'Guardians, consent missing'],
  ['result', '家长：已有结果', 'Guardians, result ready'],
  ['referral', '家长：转诊未处理', 'Guardians, referral open'],
);

/** `staff_push` alone writes only to staff, and reaches only what its own role wrote to them. */
export const WRITERS = ['push', 'staff_push'] as const;
const OWN_ROLE = Object.fromEntries(everyone.map((role) => [role, [role]]));

export const TO_STAFF = ['role', 'hospital'];
const OF_MODEL = ['model', 'consent', 'result', 'referral'];
const TO_GUARDIANS = [...OF_MODEL, 'school'];

/** What a message keeps of its template and its site, since either may change before it goes. */
export interface Source {
  readonly name?: string;
  /** Present if the text is that of an approved SMS template. */
  readonly smsTemplate?: string;
  readonly smsVariables?: string | null;
  readonly publicUrl?: string;
}

// None of them says "sent": only each recipient's outcome can say how far a message got.
const statuses = enumeration(
  ['scheduled', '待发送', 'Scheduled', 'info'],
  ['sending', '发送中', 'Sending', 'warning'],
  ['held', '已暂缓', 'Held', 'error'],
  ['finished', '已结束', 'Finished', 'neutral'],
  ['cancelled', '已取消', 'Cancelled', 'neutral'],
);

/** Who gets a message, and when. */
export const audienceFields = {
  audience: choice(['接收对象', 'Audience'], audiences, {
    required: true,
    reserved: Object.fromEntries(TO_GUARDIANS.map((each) => [each, ['push'] as const])),
  }),
  roles: choices(['角色', 'Roles'], roles, { required: true, when: { audience: ['role'] } }),
  hospitalId: reference(['医院', 'Hospital'], 'hospital', {
    required: true,
    when: { audience: ['hospital'] },
  }),
  modelId: reference(['模型', 'Model'], 'model', {
    required: true,
    weak: true,
    when: { audience: OF_MODEL },
  }),
  schoolId: reference(['学校', 'School'], 'school', {
    required: true,
    when: { audience: ['school'] },
  }),
  year: { ...year, when: { audience: ['school'] } },
  sendAt: moment(['发送时间', 'Send time'], {
    help: ['北京时间；留空则立即发送', "China's time. At once if empty"],
  }),
};

/** A text for an audience. Its recipients are settled when it is saved, and it is never edited. */
export const message = defineResource({
  name: 'message',
  label: ['消息', 'Message'],
  route: '/push/message',
  pages: 'dialog',
  api: '/api/msg/message',
  menu: { icon: 'message', label: ['消息推送', 'Messages'] },
  access: {
    read: WRITERS,
    create: WRITERS,
    delete: WRITERS,
    when: { delete: { status: ['finished', 'cancelled'] } },
    scope: { ...byOwner, byRole: { field: 'toStaffBy', values: OWN_ROLE, unless: 'push' } },
  },
  title: 'title',
  fields: {
    ...audienceFields,
    templateId: reference(['模板', 'Template'], 'pushTemplate', {
      // A message keeps its own copy of the text.
      weak: true,
      write: ['push'],
      help: [
        '填入标题和内容，之后仍可修改',
        'Fills in the title and text, which you may then change',
      ],
    }),
    ...wording,
    status: choice(['状态', 'Status'], statuses, {
      required: true,
      computed: true,
      default: 'scheduled',
    }),
    source: data<Source>(['模板', 'Template'], { computed: true, unlogged: true }),
    toStaffBy: choice(['员工消息的作者', 'Written to staff by'], roles, {
      computed: true,
      hidden: true,
    }),
    ...ownership,
  },
  actions: {
    release: {
      label: ['继续发送', 'Resume sending'],
      allow: WRITERS,
      when: { status: ['held'] },
      set: { status: 'scheduled' },
      confirm: [
        '恢复备份时暂缓了这条消息。如果它在备份之后已经发出，接收人可能再收到一次。未到发送时间的，到时再发。确定发送吗？',
        'A restore held this message. If it went out after the backup, people may get it twice. If its time has not come, it waits until then. Send it?',
      ],
    },
    cancel: {
      label: ['取消发送', 'Cancel sending'],
      allow: WRITERS,
      when: { status: ['scheduled', 'sending', 'held'] },
      set: { status: 'cancelled' },
      confirm: [
        '取消后不会再发给任何人。确定取消吗？',
        'Nobody will get it from now on. Cancel the message?',
      ],
    },
    resend: {
      label: ['补发', 'Send again'],
      allow: ['push'],
      when: { status: ['sending', 'finished'], audience: TO_GUARDIANS },
      set: { status: 'sending' },
      confirm: [
        '按个案中现在的电话，发给确定没有收到的家长。已收到或可能已收到的不再发送。',
        'It goes to the guardians who surely did not get it, at the phones now on record.',
      ],
    },
  },
  bulkDelete: true,
  links: [{ label: ['发送记录', 'Deliveries'], to: '/push/message/delivery?messageId=:id' }],
  list: {
    columns: ['title', 'status', 'sendAt', 'audience'],
    filters: ['audience', 'status'],
  },
});
