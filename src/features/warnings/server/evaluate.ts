// Brings the warnings into line with what the rules find.
import { and, eq, isNotNull, ne, sql } from 'drizzle-orm';
import { idsOf, SYSTEM, today } from '@/config';
import type { WarningKind } from '@/dental/warnings';
import { columnOf, columnsNamed, hasId, tableOf, takeTurn } from '@/engine/server/database';
import {
  addMany,
  assign,
  inTransaction,
  readAll,
  readLocked,
  systemPrincipal,
  type Context,
} from '@/engine/server/gateway';
import { awaitedRevisits, countedModels, quotasDone } from '@/features/statistics/server';
import { model } from '@/resources/model';
import { quota } from '@/resources/quota';
import { supervision } from '@/resources/supervision';
import { warning } from '@/resources/warning';
import { warningRule } from '@/resources/warningRule';
import type { Evaluation, Warning } from '../calls';
import { announce } from './announce';
import { applyRules, type Finding, type Programmes } from './rules';

/** The fields that each evaluation brings up to date while a warning is open. */
const REFRESHED_FIELDS = [
  'name',
  'regionCode',
  'figure',
  'threshold',
  'numerator',
  'sample',
] as const;
const ACTIVE_FIELDS = ['id', 'kind', 'status', 'condition', ...REFRESHED_FIELDS] as const;

/** A warning whose condition held at the last evaluation. It is open, or was handled. */
type ActiveWarning = Pick<Warning, (typeof ACTIVE_FIELDS)[number]>;

/** These count children or teeth, so a handled warning is raised again if its figure grows. */
const COUNTING_KINDS: readonly WarningKind[] = ['highRisk', 'lostSealant'];

const SUBJECTS = [
  ['modelId', model],
  ['quotaId', quota],
  ['supervisionId', supervision],
] as const;

const isOpen = eq(columnOf(warning, 'status'), 'open');

async function loadProgrammes(context: Context, day: string): Promise<Programmes> {
  const unclosed = ne(columnOf(supervision, 'status'), 'closed');
  return {
    day,
    models: await countedModels(context),
    revisits: await awaitedRevisits(context),
    quotas: await quotasDone(context),
    supervisions: await readAll(context, supervision, unclosed),
  };
}

async function activeWarnings({ db }: Context): Promise<ActiveWarning[]> {
  const rows = await db
    .select(columnsNamed(warning, ACTIVE_FIELDS))
    .from(tableOf(warning))
    .where(isNotNull(columnOf(warning, 'condition')));
  return rows as ActiveWarning[];
}

function hasEnded({ kind, status, figure }: ActiveWarning, finding: Finding | undefined): boolean {
  return (
    !finding || (status === 'handled' && COUNTING_KINDS.includes(kind) && finding.figure > figure)
  );
}

/**
 * Locks the findings' models, quotas and supervisions against deletion, and drops findings whose
 * subject is gone.
 */
async function lockSubjects({ db }: Context, findings: readonly Finding[]): Promise<Finding[]> {
  let kept = [...findings];
  for (const [name, resource] of SUBJECTS) {
    const wanted = kept.flatMap((finding) => finding[name] ?? []);
    const rows = await db
      .select({ id: columnOf(resource, 'id') })
      .from(tableOf(resource))
      .where(hasId(resource, wanted))
      .for('key share');
    const present = new Set([null, ...rows.map(({ id }) => id)]);
    kept = kept.filter((finding) => present.has(finding[name]));
  }
  return kept;
}

/**
 * Lets their conditions be raised again, and clears the warnings that are still open. Gives how
 * many it cleared.
 */
async function endWarnings(context: Context, ended: readonly ActiveWarning[]): Promise<number> {
  const chosen = hasId(warning, idsOf(ended));
  const open = await readLocked(context, warning, and(chosen, isOpen));
  const closedAt = new Date().toISOString();
  await assign(context, warning, open, { status: 'cleared', closedAt }, 'clear');
  // This bypasses the gateway: `condition` is only the evaluation's bookkeeping, and does not
  // belong in the log.
  await context.db.update(tableOf(warning)).set({ condition: null }).where(chosen);
  return open.length;
}

/** One statement and no audit rows: the figures are derived, and the days overdue change daily. */
async function refresh({ db }: Context, changed: readonly Finding[]): Promise<void> {
  const table = tableOf(warning);
  const names = REFRESHED_FIELDS.map((name) => sql.identifier(columnOf(warning, name).name));
  const assignments = names.map((name) => sql`${name} = found.${name}`);
  const rows = changed.map((finding) => ({ ...finding, region_code: finding.regionCode }));
  await db.execute(sql`
    update ${table} set ${sql.join(assignments, sql`, `)}
    from json_populate_recordset(null::${table}, ${JSON.stringify(rows)}) as found
    where ${columnOf(warning, 'condition')} = found.condition and ${isOpen}`);
}

async function reconcile(context: Context, day: string): Promise<Evaluation> {
  await takeTurn(context.db, 'warnings');
  const rules = (await readAll(context, warningRule)).filter(({ enabled }) => enabled);
  const findings = applyRules(rules, await loadProgrammes(context, day));
  const found = new Map<unknown, Finding>(findings.map((each) => [each.condition, each]));

  const active = await activeWarnings(context);
  const ended = active.filter(
    (each) =>
      // What was handled stays handled while its rule is off.
      (each.status === 'open' || rules.some(({ kind }) => kind === each.kind)) &&
      hasEnded(each, found.get(each.condition)),
  );
  const lasting = new Map(active.map((each) => [each.condition, each]));
  ended.forEach(({ condition }) => lasting.delete(condition));
  const changed = findings.filter((finding) => {
    const stored = lasting.get(finding.condition);
    return (
      stored?.status === 'open' && REFRESHED_FIELDS.some((name) => stored[name] !== finding[name])
    );
  });
  const fresh = await lockSubjects(
    context,
    findings.filter(({ condition }) => !lasting.has(condition)),
  );

  const cleared = await endWarnings(context, ended);
  await refresh(context, changed);
  // Lists show the newest first, and the first rules are the gravest.
  await addMany(context, warning, fresh.toReversed());
  await announce(context, fresh, day);
  return { raised: fresh.length, cleared };
}

/** Evaluates every rule over every edition and region. Evaluations that meet take turns. */
export function evaluate(context: Context, day: string = today()): Promise<Evaluation> {
  const system = { ...context, principal: systemPrincipal(SYSTEM[0]) };
  return inTransaction(system, (inner) => reconcile(inner, day));
}
