import { KAPPA, verdicts } from '../dental/kappa';
import {
  anyAdmin,
  choice,
  data,
  date,
  defineResource,
  enumeration,
  longText,
  number,
  reference,
  Role,
} from '../manifest';
import { samplePercent } from './model';

/** The supervisor is next at `waiting` and `answered`, and the hospital at `ordered`. */
const statuses = enumeration(
  ['waiting', '待复核', 'To re-examine', 'info'],
  ['submitted', '已复核', 'Re-examined', 'success'],
  ['ordered', '待整改', 'To correct', 'error'],
  ['answered', '待确认', 'To confirm', 'warning'],
  ['closed', '已整改', 'Corrected', 'success'],
);

/** One thing that was done after the draw, with what its author wrote. */
export interface Step {
  readonly action: 'reassign' | 'submit' | 'order' | 'answer' | 'sendBack' | 'close';
  readonly text: string | null;
  readonly by: string;
  /** ISO 8601. */
  readonly at: string;
}

const supervisorId = reference(['督导专家', 'Supervisor'], 'doctor', { required: true });
const dueDate = date(['整改期限', 'Correct by']);
const written = { required: true, max: 1000 } as const;
const computed = { computed: true } as const;
const derived = { computed: true, required: true } as const;

/**
 * A random sample of one model's treated children, examined again blind. The list is the
 * supervisor's; the `show` page opens for everyone who may read the row, so link to that.
 */
export const supervision = defineResource({
  name: 'supervision',
  label: ['督导', 'Supervision'],
  route: '/diagnose/supervise',
  api: '/api/fad/supervision',
  menu: { icon: 'list', tag: 'supervise', label: ['督导', 'Supervision'] },
  access: {
    read: [...anyAdmin, 'supervise'],
    create: ['area_admin'],
    delete: ['area_admin'],
    when: { delete: { status: ['waiting'] } },
    scope: { through: 'modelId', person: 'supervisorId' },
  },
  fields: {
    modelId: reference(['模型', 'Model'], 'model', { required: true, fixed: true }),
    schoolId: reference(['学校', 'School'], 'school', { ...computed, copied: true }),
    hospitalId: reference(['执行医院', 'Hospital'], 'hospital', { ...derived, copied: true }),
    supervisorId,
    samplePercent: { ...samplePercent, fixed: true },
    sampleSize: number(['样本人数', 'Children'], { ...derived, decimals: 0 }),
    status: choice(['状态', 'Status'], statuses, { ...derived, default: 'waiting' }),
    // These three are set when the re-examination is submitted.
    comparedTeeth: number(['对比牙数', 'Teeth compared'], { ...computed, decimals: 0 }),
    kappa: number(['Kappa 值', 'Kappa'], { ...computed, decimals: KAPPA.decimals }),
    verdict: choice(['一致性', 'Agreement'], verdicts, computed),
    dueDate: { ...dueDate, ...computed },
    trail: data<{ readonly steps: readonly Step[] }>(['经过', 'Steps'], computed),
    // No reference, so that it does not keep an admin's account from being deleted.
    drawerId: number(['抽样人', 'Drawn by'], { ...computed, hidden: true, decimals: 0 }),
  },
  title: 'modelId',
  // The server also holds those of the tag `supervise` to the row's own supervisor.
  workflow: {
    field: 'status',
    moves: {
      submit: {
        label: ['提交复核', 'Submit'],
        allow: ['supervise'],
        from: ['waiting'],
        to: 'submitted',
        confirm: [
          '提交后将显示原始结果，复核记录不能再修改。确定提交吗？',
          'The original findings will be shown, and yours can no longer be changed. Submit?',
        ],
      },
      order: {
        label: ['下达整改', 'Order a correction'],
        allow: ['supervise', 'area_admin'],
        from: ['submitted'],
        to: 'ordered',
        optional: true,
        fields: { text: longText(['整改要求', 'What to correct'], written), dueDate },
      },
      answer: {
        label: ['回复整改', 'Answer'],
        allow: [Role.hospitalAdmin],
        from: ['ordered'],
        to: 'answered',
        fields: { text: longText(['整改情况', 'What was done'], written) },
      },
      close: {
        label: ['确认整改', 'Close the order'],
        allow: ['supervise'],
        from: ['answered'],
        to: 'closed',
        fields: { text: longText(['意见', 'Remarks'], { max: written.max }) },
      },
      sendBack: {
        label: ['退回整改', 'Send back'],
        allow: ['supervise'],
        from: ['answered'],
        to: 'ordered',
        fields: { text: longText(['退回原因', 'What is still wrong'], written), dueDate },
      },
    },
  },
  actions: {
    reassign: {
      label: ['更换督导专家', 'Change the supervisor'],
      allow: ['area_admin'],
      when: { status: ['waiting', 'ordered', 'answered'] },
      fields: { supervisorId },
    },
  },
  list: {
    columns: ['modelId', 'hospitalId', 'supervisorId', 'sampleSize', 'status', 'kappa', 'verdict'],
    filters: ['status', 'verdict'],
  },
});
