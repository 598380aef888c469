// Manifests that say what the product's own do not, for the suite of declared features.
import { createRequire } from 'node:module';
import {
  anyAdmin,
  areaAdmins,
  choice,
  count,
  defineResource,
  enumeration,
  everyone,
  formula,
  image,
  money,
  number,
  reference,
  region,
  sum,
  table,
  text,
} from '../../src/manifest';

const planned = { 'trainingId.status': 'planned' };

/** A doctor's claim for a training: named after the doctor, and locked with the training. */
export const claim = defineResource({
  name: 'claim',
  label: ['报销单', 'Claim'],
  route: '/org/claim',
  api: '/api/sys/claim',
  menu: { icon: 'list' },
  access: {
    read: everyone,
    write: anyAdmin,
    when: { update: planned, delete: planned },
    scope: { through: 'trainingId' },
  },
  fields: {
    trainingId: reference(['培训', 'Training'], 'training', { required: true }),
    doctorId: reference(['医生', 'Doctor'], 'doctor', { required: true }),
    paid: number(['已付', 'Paid']),
    stage: choice(
      ['阶段', 'Stage'],
      enumeration(['open', '待核', 'Open'], ['checked', '已核', 'Checked']),
      { computed: true, default: 'open' },
    ),
    items: table(
      ['明细', 'Items'],
      {
        what: text(['项目', 'Item'], { required: true }),
        price: money(['金额', 'Price'], { default: '1.00' }),
        phone: text(['电话', 'Phone'], { format: 'phone', personal: true }),
        regionCode: region(['地区', 'Region']),
        schoolId: reference(['学校', 'School'], 'school', { weak: true }),
        receipt: image(['发票', 'Receipt']),
        approved: number(['核准', 'Approved'], { write: areaAdmins }),
      },
      { unique: [['what']], max: 5 },
    ),
  },
  title: 'doctorId',
  unique: [['trainingId', 'doctorId']],
  import: { maxRows: 10 },
  workflow: {
    field: 'stage',
    moves: {
      check: {
        label: ['核对', 'Check'],
        allow: anyAdmin,
        from: ['open'],
        to: 'checked',
        when: planned,
        bulk: true,
        fields: {
          witnessId: reference(['证明人', 'Witness'], 'doctor', { required: true }),
          contact: text(['联系电话', 'Contact'], { personal: true }),
        },
      },
    },
  },
  actions: {
    handOver: {
      label: ['转交', 'Hand over'],
      allow: areaAdmins,
      fields: { trainingId: reference(['培训', 'Training'], 'training', { required: true }) },
    },
    pay: {
      label: ['付款', 'Pay'],
      allow: anyAdmin,
      when: { 'trainingId.status': ['finished'] },
      set: { paid: 1 },
    },
  },
  list: { columns: ['doctorId', 'trainingId'] },
});

/** Its title is two references away, and its `where` lists values. */
export const reminder = defineResource({
  name: 'reminder',
  label: ['提醒', 'Reminder'],
  route: '/org/reminder',
  api: '/api/sys/reminder',
  menu: { icon: 'list' },
  access: { read: everyone, write: anyAdmin, scope: { through: 'claimId' } },
  fields: {
    claimId: reference(['报销单', 'Claim'], 'claim', { required: true, owned: true }),
    nextId: reference(['下次培训', 'Next training'], 'training', {
      where: { kind: 'training', headCount: [1, 2] },
    }),
  },
  title: 'claimId',
  list: { columns: ['claimId'] },
});

export const cardHolder = defineResource({
  name: 'cardHolder',
  label: ['持卡人', 'Card holder'],
  route: '/org/card-holder',
  api: '/api/sys/card-holder',
  menu: { icon: 'list' },
  access: { read: everyone, write: anyAdmin, scope: 'shared' },
  fields: { card: text(['卡号', 'Card'], { required: true, personal: true }) },
  title: 'card',
  list: { columns: ['card'] },
});

/** Its lines work out their amounts, and it adds them up. */
export const purchase = defineResource({
  name: 'purchase',
  label: ['采购单', 'Purchase'],
  route: '/org/purchase',
  api: '/api/sys/purchase',
  menu: { icon: 'list' },
  access: { read: everyone, write: anyAdmin, when: { delete: { big: 0 } }, scope: 'shared' },
  fields: {
    name: text(['名称', 'Name'], { required: true }),
    discount: money(['折让', 'Discount'], { default: '0.00' }),
    lines: table(['明细', 'Lines'], {
      quantity: number(['数量', 'Quantity'], { decimals: 3 }),
      price: money(['单价', 'Price']),
      part: text(['配件', 'Part']),
      amount: formula(['金额', 'Amount'], 'quantity * price', { money: true }),
    }),
    big: count(['大宗', 'Large lines'], 'lines', { where: { quantity: 999_999_999 } }),
    gross: sum(['小计', 'Gross'], 'lines', 'amount', { money: true }),
    net: formula(['应付', 'Net'], 'gross - discount', { money: true }),
  },
  unique: [['name']],
  import: { maxRows: 10 },
  list: { columns: ['name', 'net'], totals: ['net'] },
});

/** Adds their tables to a site whose catalogue lists them. */
export async function createTables(site) {
  const { declaredSchema, migratedSchema } = await import('../../scripts/schema');
  const kit = createRequire(import.meta.url)('drizzle-kit/api');
  for (const statement of await kit.generateMigration(migratedSchema(), declaredSchema())) {
    await site.query(statement);
  }
}
