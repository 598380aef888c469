import type { Label } from '../config/label';
import { actionChoices, defineLog, isPrivate, whoFields } from '../engine/core/log';
import type { Resource } from '../engine/core/resource';
import { choice, data, enumeration, moment, superAdmins, text } from '../manifest';

/** What the trail records besides the manifests' own actions. */
const auditActions = enumeration(
  ['create', '新增', 'Add', 'success'],
  ['update', '修改', 'Edit', 'info'],
  ['delete', '删除', 'Delete', 'error'],
  ['read', '查看', 'View', 'neutral'],
  ['reveal', '查看完整号码', 'Reveal numbers', 'warning'],
  ['export', '导出', 'Export', 'warning'],
  ['print', '打印', 'Print', 'warning'],
  ['import', '导入', 'Import', 'success'],
  ['undoImport', '撤销导入', 'Undo import', 'error'],
  ['confirm', '核实', 'Confirm', 'warning'],
  ['review', '审核', 'Review', 'info'],
  ['erase', '删除身份信息', 'Erase identity', 'error'],
  ['redact', '隐去儿童姓名', "Remove a child's name", 'warning'],
  ['merge', '合并', 'Merge', 'warning'],
  ['move', '转入新模型', 'Move to another model', 'warning'],
  ['tellApart', '标为不是同一人', 'Mark as two children', 'info'],
  ['doubtAgain', '放回疑似重复', 'Return to likely duplicates', 'info'],
  ['followUp', '更新复查情况', 'Update follow-up', 'info'],
  ['expire', '过期', 'Expire', 'neutral'],
  ['link', '生成家长链接', 'Make link for parents', 'info'],
  ['classLink', '生成班级码', "Make a class's codes", 'info'],
  ['revokeClassLink', '作废班级码', "Revoke a class's code", 'info'],
  ['revokeLink', '作废家长链接', 'Revoke link for parents', 'info'],
  ['receiveExam', '接收转来的检查', 'Receive a moved exam', 'warning'],
  ['reexamine', '记录复核结果', 'Record re-examination', 'info'],
  ['clear', '自动解除', 'Clear by itself', 'success'],
  ['send', '发送', 'Send', 'info'],
  ['makeKey', '生成恢复密钥', 'Make a recovery key', 'warning'],
  ['setBucket', '设置存储桶', 'Set the bucket', 'warning'],
  ['stopCopies', '停止复制到存储桶', 'Stop copying to the bucket', 'warning'],
  ['download', '下载', 'Download', 'warning'],
  ['changePassword', '修改密码', 'Change password', 'info'],
  ['enableFactor', '设置两步验证', 'Set up two-step sign-in', 'success'],
  ['disableFactor', '关闭两步验证', 'Turn off two-step sign-in', 'warning'],
  ['renewCodes', '更新恢复码', 'Renew recovery codes', 'info'],
  ['endSessions', '退出其他登录', 'End other sessions', 'info'],
);

/** The statistics are no resource, but their exports are logged as a list's are. */
export const STATISTICS = {
  name: 'statistics',
  label: ['统计报表', 'Statistics'],
  fields: {},
} as const;

/** Nor are the backups. */
export const BACKUPS = { name: 'backup', label: ['备份', 'Backups'], fields: {} } as const;

/** Who did what to the records of `all`, and who exported this log. */
export function defineOperationLog(all: readonly Resource[]): Resource {
  const resources = all.filter((resource) => !isPrivate(resource));
  const label: Label = ['操作日志', 'Operation log'];
  const kinds = [...resources, STATISTICS, BACKUPS, { name: 'operationLog', label }].map(
    (kind) => ({
      value: kind.name,
      label: kind.label,
    }),
  );
  return defineLog({
    name: 'operationLog',
    label,
    route: '/system/operations',
    api: '/api/sys/log/operation',
    read: superAdmins,
    auditActions,
    fields: {
      at: moment(['时间', 'Time'], { required: true }),
      actor: text(['操作人', 'Person'], { required: true, exact: true }),
      ...whoFields,
      action: choice(['操作类型', 'Action'], actionChoices(auditActions, resources), {
        required: true,
      }),
      resource: choice(['记录类型', 'Resource'], kinds, { required: true }),
      name: text(['记录', 'Record']),
      story: data(['变更内容', 'Changes']),
    },
    list: {
      columns: ['at', 'actor', 'role', 'hospital', 'phone', 'action', 'resource', 'name'],
      filters: ['actor', 'role', 'hospital', 'phone', 'resource', 'action', 'at'],
    },
  });
}
