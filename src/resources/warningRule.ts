import { warningKinds, WARNINGS, type WarningKind } from '../dental/warnings';
import type { NumberField } from '../engine/core/fields';
import { choice, defineResource, enabled, number, text } from '../manifest';

/** There is one rule of each kind, made at start. It can be changed or switched off. */
export const warningRule = defineResource({
  name: 'warningRule',
  label: ['预警规则', 'Warning rule'],
  route: '/type/warning',
  pages: 'dialog',
  api: '/api/fad/warning/rule',
  menu: { icon: 'notice', label: ['预警规则', 'Warning rules'] },
  access: { read: ['super_admin'], update: ['super_admin'], scope: 'shared' },
  fields: {
    name: text(['名称', 'Name'], { required: true, computed: true, hidden: true }),
    kind: choice(['预警类型', 'Kind'], warningKinds, { required: true, fixed: true }),
    enabled,
    threshold: number(['阈值', 'Threshold']),
    minSample: number(['最小样本量', 'Minimum sample'], {
      required: true,
      decimals: 0,
      min: 1,
      max: 1_000_000,
    }),
  },
  unique: [['kind']],
  list: { columns: ['kind', 'enabled'], order: '+id' },
});

/** The threshold's bounds depend on its unit. Only a rate's may be empty. */
export function thresholdFieldOf(kind: WarningKind): NumberField {
  const { limits, defaults } = WARNINGS[kind];
  return { ...warningRule.fields.threshold, ...limits, required: defaults.threshold !== null };
}
