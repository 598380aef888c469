import { choice, defineResource, enumeration, everyone, longText, number, text } from '../manifest';

export const ReadStatus = { read: 2, unread: 3 } as const;

const readStatuses = enumeration(
  [ReadStatus.unread, '未读', 'Unread', 'warning'],
  [ReadStatus.read, '已读', 'Read', 'neutral'],
);

export const READ_ALL_NOTICES = '/api/msg/notice/readAll';

/** For its reader's eyes only, so not for the log's. */
const words = { search: true, unlogged: true } as const;

/** A message to one user. Only the server writes one, with `notify`. */
export const notice = defineResource({
  name: 'notice',
  label: ['通知', 'Notice'],
  route: '/home/notice',
  pages: 'dialog',
  api: '/api/msg/notice',
  menu: { icon: 'notice', tag: '通知管理', hidden: true },
  access: { read: everyone, delete: everyone, scope: { person: 'accountId' } },
  title: 'title',
  fields: {
    // No reference, since an account is a doctor or an admin.
    accountId: number(['收件人', 'Recipient'], { required: true, decimals: 0, hidden: true }),
    title: text(['标题', 'Title'], { required: true, max: 200, ...words }),
    body: longText(['内容', 'Text'], { max: 4000, ...words }),
    titleEn: text(['英文标题', 'Title in English'], { max: 200, ...words, hidden: true }),
    bodyEn: longText(['英文内容', 'Text in English'], { max: 4000, ...words, hidden: true }),
    link: text(['链接', 'Link'], { max: 500, hidden: true }),
    readStatus: choice(['状态', 'Status'], readStatuses, {
      required: true,
      computed: true,
      default: ReadStatus.unread,
    }),
  },
  actions: {
    markRead: {
      label: ['标为已读', 'Mark as read'],
      allow: everyone,
      when: { readStatus: [ReadStatus.unread] },
      set: { readStatus: ReadStatus.read },
    },
  },
  list: { columns: ['title', 'body', 'readStatus', 'createdAt'], filters: ['readStatus'] },
});
