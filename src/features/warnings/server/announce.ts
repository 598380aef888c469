// Tells those responsible of new warnings.
import { eq } from 'drizzle-orm';
import { groupedBy, isWithin, joinWithCommas, Role, type Label } from '@/config';
import { firstRecentYear } from '@/dental/schedule';
import { kindLabel, WARNING_KINDS, WARNINGS, warningStatement } from '@/dental/warnings';
import type { Resource } from '@/engine/core/resource';
import { columnsNamed, hasId, tableOf } from '@/engine/server/database';
import { readAll, type Context } from '@/engine/server/gateway';
import { accountColumn, type Account } from '@/features/accounts/server';
import { notifyEach, type Notice } from '@/features/notices/server';
import { admin } from '@/resources/admin';
import { hospital } from '@/resources/hospital';
import { model } from '@/resources/model';
import { quota } from '@/resources/quota';
import type { Finding } from './rules';

/** Someone with more new warnings than this gets one notice for them all. */
const MOST_NOTICES = 3;
const link = '/home/index';

const PERSON = ['id', 'role', 'hospitalId', 'regionCode', 'editions'] as const;
type Person = Pick<Account, (typeof PERSON)[number]>;

type Venue = {
  readonly id: number;
  readonly doctorIds?: readonly number[];
  readonly regionCode: string | null;
};

/** Where the work of these models, or toward these quotas, is done. */
async function readVenues(
  { db }: Context,
  resource: Resource,
  ids: readonly (number | null)[],
): Promise<Map<unknown, Venue>> {
  const names = ['id', 'regionCode', ...(resource === model ? ['doctorIds'] : [])];
  const rows = (await db
    .select(columnsNamed(resource, names))
    .from(tableOf(resource))
    .where(
      hasId(
        resource,
        ids.filter((id) => id !== null),
      ),
    )) as Venue[];
  return new Map(rows.map((row) => [row.id, row]));
}

/** Gives a function that lists who is responsible for a finding, and so sees it on their Home. */
async function loadResponsible(
  context: Context,
  findings: readonly Finding[],
): Promise<(finding: Finding) => Person[]> {
  const people = (await context.db
    .select(columnsNamed(admin, PERSON))
    .from(tableOf(admin))
    .where(eq(accountColumn('enabled'), true))) as Person[];
  const models = await readVenues(
    context,
    model,
    findings.map(({ modelId }) => modelId),
  );
  const quotas = await readVenues(
    context,
    quota,
    findings.map(({ quotaId }) => quotaId),
  );
  const overseers = people.filter(({ role }) => role === Role.areaAdmin);
  const hospitals = new Map(
    (await readAll(context, hospital)).map(({ id, regionCode }) => [
      id,
      { regionCode, staff: people.filter(({ hospitalId }) => hospitalId === id) },
    ]),
  );
  return ({ kind, hospitalId, modelId, quotaId, edition }) => {
    const [venue, performer] = [
      models.get(modelId) ?? quotas.get(quotaId),
      hospitals.get(hospitalId),
    ];
    const oversees = ({ editions, regionCode }: Person): boolean =>
      editions.includes(edition) &&
      [venue, performer].some(
        (place) => place?.regionCode && isWithin(place.regionCode, regionCode),
      );
    const staff = (performer?.staff ?? []).filter(
      ({ id, role }) => role !== Role.doctor || venue?.doctorIds?.includes(id),
    );
    return [...staff, ...overseers.filter(oversees)].filter(({ role }) =>
      WARNINGS[kind].responsible.includes(role),
    );
  };
}

function singleNotice(finding: Finding): Notice {
  const [zh, en] = kindLabel(finding.kind);
  const title: Label = [`${zh}：${finding.name}`, `${en}: ${finding.name}`];
  return { title, body: warningStatement(finding), link };
}

function digestNotice(findings: readonly Finding[]): Notice {
  const kinds = WARNING_KINDS.flatMap((kind): Label[] => {
    const count = findings.filter((finding) => finding.kind === kind).length;
    const [zh, en] = kindLabel(kind);
    return count > 0 ? [[`${zh} ${count} 条`, `${en} (${count})`]] : [];
  });
  const title: Label = [`您有 ${findings.length} 条新预警`, `${findings.length} new warnings`];
  return { title, body: joinWithCommas(kinds), link };
}

function noticesFor(findings: readonly Finding[]): Notice[] {
  return findings.length > MOST_NOTICES ? [digestNotice(findings)] : findings.map(singleNotice);
}

/** Warnings about earlier school years are raised, but nobody is notified of them. */
export async function announce(
  context: Context,
  raised: readonly Finding[],
  day: string,
): Promise<void> {
  const recent = raised.filter(({ year }) => year >= firstRecentYear(day));
  if (recent.length === 0) {
    return;
  }
  const responsibleFor = await loadResponsible(context, recent);
  const told = recent.flatMap((finding) =>
    responsibleFor(finding).map(({ id }) => ({ id, finding })),
  );
  const notices = [...groupedBy(told, ({ id }) => id)].flatMap(([id, theirs]) =>
    noticesFor(theirs.map(({ finding }) => finding)).map((notice) => ({
      ...notice,
      accountId: id,
    })),
  );
  await notifyEach(context, notices);
}
