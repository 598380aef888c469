// What a coupon promises, and what one that is issued is known by.
import { choice, enumeration, money, number, references, text } from '../manifest';
import { ofHospital } from './businessFields';

const kinds = enumeration([1, '满减', 'Amount off', 'warning'], [2, '折扣', 'Discount', 'info']);

/** These stay as they are once anyone holds the coupon. */
export const terms = {
  kind: choice(['类型', 'Kind'], kinds, {
    required: true,
    default: 1,
    help: ['发放后，优惠内容不能再修改', 'The terms are fixed once one is issued'],
  }),
  amountOff: money(['减免金额', 'Amount off'], { required: true, min: 0.01, when: { kind: [1] } }),
  percentOff: number(['减免比例（%）', 'Percent off'], {
    required: true,
    decimals: 0,
    min: 1,
    max: 100,
    when: { kind: [2] },
    help: ['填 15 即 8.5 折', 'With 15, the customer pays 85%'],
  }),
  minimumSpend: money(['最低消费', 'Minimum spend'], {
    atLeast: 'amountOff',
    help: ['留空表示无门槛', 'Leave empty for none'],
  }),
  serviceIds: references(['适用服务', 'Services'], 'service', {
    within: ofHospital,
    help: ['留空表示全部适用', 'Leave empty for all'],
  }),
};

export const code = text(['券码', 'Code'], { required: true, format: 'code', exact: true });

export const phone = text(['手机号', 'Mobile number'], {
  required: true,
  format: 'phone',
  personal: true,
});
