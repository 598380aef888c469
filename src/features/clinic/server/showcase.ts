// What a clinic shows to anyone. Each field is named here, so a new one stays private.
import { and, arrayContains, eq, gte, isNull, or, sql, type SQL } from 'drizzle-orm';
import { doctorLevels, labelOf, pick, PROVINCE_REGIONS, today } from '@/config';
import type { Resource, Row, RowOf } from '@/engine/core/resource';
import { FILE_CALLS, type StoredFile } from '@/engine/core/wire';
import { columnOf, hasId } from '@/engine/server/database';
import { readAll, type Context } from '@/engine/server/gateway';
import { conditionSql } from '@/engine/server/gateway/conditions';
import { inRegion, liesIn } from '@/engine/server/gateway/scope';
import type { OpenCall } from '@/engine/server/http/endpoint';
import { Code, Refusal } from '@/engine/server/refusal';
import { canSendCodes } from '@/features/messages/server';
import { activity } from '@/resources/activity';
import { banner } from '@/resources/banner';
import { coupon } from '@/resources/coupon';
import { doctor } from '@/resources/doctor';
import { hospital } from '@/resources/hospital';
import { service } from '@/resources/service';
import type { ActivityFacts, Clinic, ClinicBanner, CouponTerms } from '../calls';
import { guardianContext } from './guardianBookings';

export type ClinicRow = RowOf<typeof hospital>;

export function is(resource: Resource, name: string, value: unknown): SQL {
  return eq(columnOf(resource, name), value);
}

/** An enabled hospital of the business edition, on a site of that edition. Its page may be closed. */
export async function findClinic(call: OpenCall, id: number): Promise<ClinicRow | undefined> {
  const { gov, province } = call.deployment;
  const where = and(
    hasId(hospital, [id]),
    is(hospital, 'enabled', true),
    arrayContains(columnOf(hospital, 'editions'), ['business']),
    inRegion(columnOf(hospital, 'regionCode'), PROVINCE_REGIONS[province]),
  );
  return gov ? undefined : (await readAll(guardianContext(call), hospital, where))[0];
}

export function demandPage(clinic: ClinicRow | undefined): ClinicRow {
  if (!clinic?.publicPage) {
    throw new Refusal(Code.notFound, [
      '诊所不存在，或主页未开放',
      'There is no such clinic, or its page is not open',
    ]);
  }
  return clinic;
}

export async function clinicIn(call: OpenCall): Promise<ClinicRow> {
  const { id = '' } = call.path;
  return demandPage(/^\d{1,9}$/.test(id) ? await findClinic(call, Number(id)) : undefined);
}

/** The clinic's own rows, and those for a whole area that it lies in. */
export function ofClinic(resource: Resource, { id, regionCode }: ClinicRow): SQL | undefined {
  const owner = columnOf(resource, 'hospitalId');
  const ofArea =
    'regionCode' in resource.fields
      ? and(isNull(owner), liesIn(regionCode, columnOf(resource, 'regionCode')))
      : undefined;
  return and(is(resource, 'edition', 'business'), or(eq(owner, id), ofArea));
}

function notEnded(resource: Resource): SQL | undefined {
  return gte(columnOf(resource, 'endDate'), today());
}

type Published<R extends Resource> = Promise<RowOf<R>[]>;

const OLDEST_FIRST = sql`id`;

function liveBanners(context: Context, clinic: ClinicRow): Published<typeof banner> {
  const where = and(ofClinic(banner, clinic), conditionSql(banner, { state: ['live'] }));
  return readAll(context, banner, where);
}

export function servicesOnSale(context: Context, clinic: ClinicRow): Published<typeof service> {
  const where = and(ofClinic(service, clinic), is(service, 'onSale', true));
  return readAll(context, service, where, OLDEST_FIRST);
}

export function doctorsAtWork(context: Context, { id }: ClinicRow): Published<typeof doctor> {
  const where = and(is(doctor, 'hospitalId', id), is(doctor, 'enabled', true));
  return readAll(context, doctor, where, sql`${columnOf(doctor, 'level')} desc, id`);
}

export function openActivities(context: Context, clinic: ClinicRow): Published<typeof activity> {
  const where = and(
    ofClinic(activity, clinic),
    is(activity, 'published', true),
    notEnded(activity),
  );
  return readAll(context, activity, where, sql`${columnOf(activity, 'startDate')}, id`);
}

/** A coupon may be meant for chosen customers, so it is offered only by its switch or by a banner. */
export async function offeredCoupons(
  context: Context,
  clinic: ClinicRow,
): Published<typeof coupon> {
  const advertised = (await liveBanners(context, clinic)).flatMap(
    (row) => (row.couponId as number | null) ?? [],
  );
  const offered = or(is(coupon, 'claimable', true), hasId(coupon, advertised));
  const where = and(ofClinic(coupon, clinic), is(coupon, 'enabled', true), notEnded(coupon));
  return readAll(context, coupon, and(where, offered), OLDEST_FIRST);
}

function addressOf(file: StoredFile | null): string | null {
  return file && FILE_CALLS.content + file.key;
}

function namesIn({ names }: Row, field: string): string[] {
  return [names[field] ?? []].flat().map(String);
}

export function termsOf(row: RowOf<typeof coupon>): CouponTerms {
  return {
    ...pick(row, 'name', 'amountOff', 'percentOff', 'minimumSpend', 'startDate', 'endDate'),
    services: namesIn(row, 'serviceIds'),
  };
}

export function factsOf(row: RowOf<typeof activity>): ActivityFacts {
  return pick(row, 'title', 'place', 'startDate', 'endDate');
}

export async function showClinic(call: OpenCall): Promise<Clinic> {
  const [context, clinic] = [guardianContext(call), await clinicIn(call)];
  const shown = {
    service: await servicesOnSale(context, clinic),
    doctor: await doctorsAtWork(context, clinic),
    activity: await openActivities(context, clinic),
    coupon: await offeredCoupons(context, clinic),
  };
  // An area's banner may lead to another clinic's service.
  const banners = (await liveBanners(context, clinic)).flatMap((row): ClinicBanner[] => {
    const page = row.jumpPage as keyof typeof shown | null;
    const id = page && shown[page].find((each) => each.id === row[`${page}Id`])?.id;
    const target = page && id ? { page, id } : null;
    const image = addressOf(row.image);
    return page && !target ? [] : [{ ...pick(row, 'id', 'title'), image, target }];
  });
  return {
    ...pick(clinic, 'id', 'address', 'telephone', 'introduction'),
    name: clinic.displayName,
    logo: addressOf(clinic.logo),
    provesPhones: canSendCodes(),
    banners,
    services: shown.service.map((row) => ({
      ...pick(row, 'id', 'name', 'price', 'minutes', 'details'),
      cover: addressOf(row.cover),
      video: addressOf(row.video),
    })),
    doctors: shown.doctor.map((row) => ({
      ...pick(row, 'id', 'name', 'campusId', 'introduction'),
      level: labelOf(doctorLevels, row.level),
      campusName: String(row.names.campusId),
      skills: namesIn(row, 'skillIds'),
      avatar: addressOf(row.avatar),
    })),
    activities: shown.activity.map((row) => ({
      ...pick(row, 'id', 'content'),
      ...factsOf(row),
      cover: addressOf(row.cover),
    })),
    coupons: shown.coupon.map((row) => ({ id: row.id, ...termsOf(row), isLeft: !!row.remaining })),
  };
}
