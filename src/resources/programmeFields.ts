// Fields that quotas, models and cases share.
import { editions, roundChoices } from '../config/enumerations';
import { Round } from '../dental/form';
import { choice, number, reference } from '../manifest';

export const modelTypeId = reference(['模型类型', 'Model type'], 'modelType', {
  required: true,
  fixed: true,
});

/** The year in which the school year starts. */
export const year = number(['年度', 'Year'], {
  required: true,
  fixed: true,
  schoolYear: true,
  decimals: 0,
  min: 2000,
  max: 2100,
});

export const yearType = choice(['轮次', 'Round'], roundChoices, {
  required: true,
  computed: true,
  default: Round.firstVisit,
});

/** One edition only, so that a clinic's paid work never enters a bureau's totals. */
export const edition = choice(['版本', 'Edition'], editions, {
  required: true,
  computed: true,
  hidden: true,
});

/** The share of children that a revisit or a supervision draws at random. */
export const samplePercent = number(['抽样比例（%）', 'Sample (%)'], {
  required: true,
  min: 1,
  max: 100,
  decimals: 1,
  default: 10,
});
