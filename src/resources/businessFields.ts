// Fields that bookings, promotions and services share.
import { areaAdmins, date, image, reference, region } from '../manifest';

export const hospitalId = reference(['所属医院', 'Hospital'], 'hospital', {
  required: true,
  fixed: true,
});

/** For a reference to something of the row's own hospital. */
export const ofHospital = { hospitalId: 'hospitalId' };

/** A hospital's row, or else a whole area's, which then says where it counts. */
export const hospitalOrArea = {
  hospitalId: reference(['所属医院', 'Hospital'], 'hospital', {
    write: areaAdmins,
    help: ['不属于某家医院的，面向整个地区', 'Without one, it is for a whole area'],
  }),
  regionCode: region(['面向地区', 'Area'], {
    required: true,
    anyLevel: true,
    when: { hospitalId: 'empty' },
  }),
};

export const period = {
  startDate: date(['开始日期', 'Start date'], { required: true }),
  endDate: date(['结束日期', 'End date'], { required: true, atLeast: 'startDate' }),
};

export const cover = image(['封面', 'Cover'], {
  public: true,
  crop: { width: 600, height: 400, format: 'jpeg', quality: 0.9 },
});
