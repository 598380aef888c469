import type { Label } from './label';
import type { Tag } from './tags';

/** The menu icons a manifest can name. The layout has a picture for each. */
export const ICON_NAMES = [
  'activity',
  'admin',
  'appointment',
  'banner',
  'box',
  'campus',
  'category',
  'coupon',
  'department',
  'doctor',
  'document',
  'health',
  'home',
  'hospital',
  'institution',
  'list',
  'log',
  'message',
  'miniProgram',
  'notice',
  'school',
  'service',
  'settings',
  'skill',
  'statistics',
  'tooth',
  'warning',
] as const;

export type IconName = (typeof ICON_NAMES)[number];

/** A parent entry of the menu. It holds the pages whose routes lie below its path. */
export interface Section {
  readonly path: string;
  readonly label: Label;
  readonly icon: IconName;
  /** Guards every page in the section, besides the page's own tag. Either of two is enough. */
  readonly tag?: Tag | `${Tag},${Tag}`;
}

export const sections: readonly Section[] = [
  { path: '/diagnose', label: ['医疗机构执行', 'Programmes'], icon: 'tooth' },
  { path: '/org', label: ['医院管理', 'Organisation'], icon: 'hospital' },
  { path: '/statistics', label: ['统计分析', 'Statistics'], icon: 'statistics', tag: 'statistics' },
  { path: '/wgfb', label: ['窝沟封闭统计', 'Sealant statistics'], icon: 'statistics', tag: 'wgfb' },
  { path: '/tufu', label: ['涂氟统计', 'Fluoride statistics'], icon: 'statistics', tag: 'tufu' },
  { path: '/push', label: ['推送管理', 'Push'], icon: 'message', tag: 'push,staff_push' },
  { path: '/coupon', label: ['优惠券', 'Coupons'], icon: 'coupon', tag: 'coupon' },
  { path: '/system', label: ['系统管理', 'System'], icon: 'settings', tag: 'super_admin' },
  { path: '/type', label: ['类型设置', 'Type settings'], icon: 'settings', tag: 'super_admin' },
];
