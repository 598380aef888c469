// Fields that mean the same in several resources.
import { editions } from '@/config';
import { choice, date, flag, longText, number, text } from './fields';
import { image } from './fileFields';

export const address = text(['地址', 'Address'], { max: 200 });

export const telephone = text(['联系电话', 'Telephone'], { format: 'telephone' });

export const contact = text(['联系人', 'Contact'], { max: 50 });

export const introduction = longText(['简介', 'Introduction']);

export const order = number(['排序', 'Order'], {
  required: true,
  decimals: 0,
  min: 0,
  max: 9999,
  default: 0,
  help: ['数字小的排在前面', 'Smaller numbers come first'],
});

export const enabled = flag(['状态', 'Status'], {
  default: true,
  words: { on: ['启用', 'Enabled'], off: ['停用', 'Disabled'] },
});

export const period = {
  startDate: date(['开始日期', 'Start date'], { required: true }),
  endDate: date(['结束日期', 'End date'], { required: true, atLeast: 'startDate' }),
};

export const cover = image(['封面', 'Cover'], {
  public: true,
  crop: { width: 600, height: 400, format: 'jpeg', quality: 0.9 },
});

/** One edition only, so that paid work never enters the government edition's totals. */
export const edition = choice(['版本', 'Edition'], editions, {
  required: true,
  computed: true,
  hidden: true,
});
