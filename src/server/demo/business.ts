// A clinic's services, promotions and bookings, the programme's activities, and the mini-programs.
import { addDays, schoolYearOf, today, UTC_OFFSET } from '@/config';
import { Programme } from '@/dental/form';
import type { Values } from '@/engine/core/resource';
import { act, addMany, create, findAndAct, readAll, type Context } from '@/engine/server/gateway';
import { activity } from '@/resources/activity';
import { appoint, Booking, HalfDay } from '@/resources/appoint';
import { banner } from '@/resources/banner';
import { campus } from '@/resources/campus';
import { coupon } from '@/resources/coupon';
import { issuedCoupon } from '@/resources/issuedCoupon';
import { miniProgram } from '@/resources/miniProgram';
import { model } from '@/resources/model';
import { modelType } from '@/resources/modelType';
import { service } from '@/resources/service';
import { signUp } from '@/resources/signUp';
import { clinic, hangzhou, ningbo, type HospitalIds } from './organisation';
import { childName, demoPhone } from './people';
import { enterPictures, type Pictures } from './uploads';

const SUPER_ADMIN_ID = 1;

function period(fromToday: number, days: number): Values {
  const startDate = addDays(today(), fromToday);
  return { startDate, endDate: addDays(startDate, days) };
}

function fillServices(context: Context, owner: Values, pictures: Pictures): Promise<number[]> {
  const services = [
    ['窝沟封闭（单颗）', '120', 20, pictures.sealant, '封闭六龄牙的窝沟，适合6至9岁儿童。'],
    ['全口涂氟', '168', 15, pictures.fluoride, '使用含氟涂料，建议每半年一次。'],
    ['儿童口腔检查', '39.9', 30, pictures.brushing, '含菌斑染色和刷牙指导。'],
    ['乳牙预成冠', '680', 45, null, '用于大面积龋坏的乳磨牙。'],
  ] as const;
  const rows = services.map(([name, price, minutes, cover, details]) => ({
    ...owner,
    name,
    price,
    minutes,
    cover,
    details: `<p>${details}</p>`,
    onSale: cover !== null,
  }));
  return addMany(context, service, rows);
}

async function fillCoupons(context: Context, owner: Values, serviceId?: number): Promise<number[]> {
  const coupons = [
    { name: '满200减30', amountOff: '30', minimumSpend: '200', ...period(-20, 90) },
    {
      name: '涂氟八五折',
      kind: 2,
      percentOff: 15,
      serviceIds: [serviceId],
      claimable: true,
      ...period(-5, 60),
    },
    { name: '开业礼券', amountOff: '20', enabled: false, ...period(-200, 30) },
  ];
  const rows = coupons.map((each) => ({ ...owner, quantity: 100, ...each }));
  const ids = await addMany(context, coupon, rows);
  for (const [serial, spend] of ['268', '168', null, null, null].entries()) {
    const phone = demoPhone(5000 + serial);
    const { code } = await act(context, coupon, ids[serial % 2] ?? 0, 'issue', { phone });
    if (spend) {
      await findAndAct(context, issuedCoupon, 'redeem', { code, spend, serviceId });
    }
  }
  return ids;
}

function inventActivities(owner: Values, { brushing, sealant }: Pictures): Values[] {
  const announced = {
    title: '小小牙医体验日',
    place: '门诊一楼大厅',
    cover: brushing,
    content: '<p>孩子们穿上白大褂，认识牙齿，学习<strong>圆弧刷牙法</strong>。</p>',
    published: true,
    ...period(5, 1),
  };
  const draft = {
    title: '六龄牙保护家长课堂',
    place: '三楼多功能厅',
    cover: sealant,
    content: '<p>六龄牙何时萌出，为什么要做窝沟封闭。</p>',
    ...period(30, 0),
  };
  return [announced, draft].map((each) => ({ ...owner, ...each }));
}

export async function fillBusiness(context: Context, hospitalIds: HospitalIds): Promise<void> {
  const pictures = await enterPictures(context.db, SUPER_ADMIN_ID);
  const shop = { hospitalId: hospitalIds.get(clinic), edition: 'business' };
  const hospitals = [hangzhou, ningbo].map((each) => ({
    hospitalId: hospitalIds.get(each),
    edition: 'government',
  }));
  const serviceIds = await fillServices(context, shop, pictures);
  const [couponId] = await fillCoupons(context, shop, serviceIds[1]);
  const [activityId] = await addMany(context, activity, [
    ...[shop, ...hospitals].flatMap((owner) => inventActivities(owner, pictures)),
    {
      title: '杭州市儿童口腔健康宣传周',
      regionCode: '330100',
      edition: 'government',
      cover: pictures.fluoride,
      content: '<p>各项目医院走进幼儿园和小学，开展义诊和宣教。</p>',
      published: true,
      ...period(-2, 6),
    },
  ]);
  const joined = [5100, 5101, 5102].map((serial) => ({
    ...shop,
    activityId,
    name: childName(serial, serial % 2),
    guardianPhone: demoPhone(serial),
  }));
  await addMany(context, signUp, joined);
  const banners = [
    { title: '小小牙医招募中', image: pictures.brushing, jumpPage: 'activity', activityId },
    {
      title: '六龄牙窝沟封闭',
      image: pictures.sealant,
      jumpPage: 'service',
      serviceId: serviceIds[0],
    },
    { title: '领券立减30元', image: pictures.fluoride, jumpPage: 'coupon', couponId },
  ];
  await addMany(
    context,
    banner,
    banners.map((each, order) => ({ ...shop, ...each, ...period(-3, 30), order })),
  );
  await addMany(context, miniProgram, [
    { name: '儿童口腔健康', appId: 'wxdemo000000000001', secret: 'demo', edition: 'government' },
    { name: '贝芽儿童齿科', appId: 'wxdemo000000000002', secret: 'demo', ...shop },
  ]);
  await fillBookings(context, hospitals, { ...shop, serviceIds: serviceIds.slice(0, 3) });
}

/** Each booking's days from today, and how it has ended, if it has. */
const WEEK: readonly (readonly [days: number, end?: 'arrived' | 'cancelled' | 'expired'])[] = [
  [-2, 'arrived'],
  [-1, 'expired'],
  [0],
  [0],
  [0, 'cancelled'],
  [1],
  [3],
];

function weekOfBookings(
  place: Values,
  purpose: (index: number) => Values,
  firstSerial: number,
): Values[] {
  return WEEK.map(([days, end], index) => {
    const [serial, date] = [firstSerial + index, addDays(today(), days)];
    return {
      ...place,
      name: childName(serial, serial % 2),
      guardianPhone: demoPhone(serial),
      date,
      halfDay: index % 2 === 0 ? HalfDay.morning : HalfDay.afternoon,
      status: end && end !== 'arrived' ? Booking[end] : Booking.booked,
      arrivedAt: end === 'arrived' ? `${date}T09:12${UTC_OFFSET}` : null,
      ...(days >= 0 && purpose(index)),
    };
  });
}

/** The hospitals book children into a sealant model, and the clinic books its services. */
async function fillBookings(
  context: Context,
  hospitals: readonly Values[],
  { serviceIds, ...clinicIds }: Values & { serviceIds: readonly number[] },
): Promise<void> {
  const campuses = (await readAll(context, campus)).reverse();
  const atMainCampus = (owner: Values): Values => ({
    ...owner,
    campusId: campuses.find(({ hospitalId }) => hospitalId === owner.hospitalId)?.id,
  });
  const sealant = (await readAll(context, modelType)).find(
    ({ type }) => type === Programme.sealant,
  );
  const bookings = weekOfBookings(
    atMainCampus(clinicIds),
    (index) => ({ serviceId: serviceIds[index % serviceIds.length] }),
    6000,
  );
  for (const place of hospitals.map(atMainCampus)) {
    const { id: modelId } = await create(context, model, {
      ...place,
      modelTypeId: sealant?.id,
      appointment: true,
      year: schoolYearOf(today()),
      startDate: today(),
      endDate: addDays(today(), 90),
    });
    bookings.push(...weekOfBookings(place, () => ({ modelId }), 6000 + bookings.length));
  }
  await addMany(context, appoint, bookings);
}
