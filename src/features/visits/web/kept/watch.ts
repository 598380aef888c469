// Holds the kept visits against the server at each contact, whichever page is open.
import { catchUp } from '@/authProvider/session';
import { today } from '@/config';
import { call } from '@/dataProvider/client';
import { revisionOf, type KeptStates } from '@/dental/kept';
import { inContact, patiently } from '@/engine/web/api/contact';
import { readStored } from '@/engine/web/browser/storage';
import { answeredRows } from '../queue';
import { fetchVisit, keepChild, readKept, removeChildren, type KeptKind } from './keeping';
import { keptSheets } from './sheets';
import { listVisits, removeVisit, type KeptVisit } from './store';

/** The least time between two checks, and the longest that one waits for an answer. */
const PAUSE_MS = 15_000;
const SHEET_PATIENCE_MS = 120_000;
/** While colleagues are at work a sheet changes all the time, so that fetches it only this often. */
const FRESH_MS = 5 * 60_000;

/** Removes the visits whose time is up, and gives the rest. */
export async function currentVisits(): Promise<KeptVisit[]> {
  const visits = await listVisits();
  const isOver = ({ until }: KeptVisit): boolean => until < today();
  await Promise.all(visits.filter(isOver).map(({ key }) => removeVisit(key)));
  return visits.filter((visit) => !isOver(visit));
}

export async function askStates(kind: KeptKind, ids: readonly number[]): Promise<KeptStates> {
  const lapsed = readStored('token') ? undefined : readStored('locked')?.token;
  const query = { ids: ids.join() || undefined, locked: lapsed && '1' };
  const signal = AbortSignal.timeout(PAUSE_MS);
  const states = await call<KeptStates>('GET', kind.calls.kept, {
    query,
    headers: lapsed ? { Authorization: lapsed } : {},
    signal,
    quiet: true,
  }).catch((error: unknown) => {
    if (signal.aborted) {
      inContact.set(false);
    }
    throw error;
  });
  // An answer that is not the server's must not pass for the loss of every visit.
  if (!Array.isArray(states.kept)) {
    throw new TypeError('The answer is not from the server.');
  }
  return states;
}

export function refetchVisit(kind: KeptKind, id: number): ReturnType<typeof fetchVisit> {
  return fetchVisit(kind, id, AbortSignal.timeout(SHEET_PATIENCE_MS));
}

/** Removes what the user may no longer hold, and gives the visits that are out of date. */
async function prune(kind: KeptKind, all: readonly KeptVisit[]): Promise<number[]> {
  const visits = all.filter((visit) => visit.kind === kind.name);
  const ids = visits.map(({ id }) => id);
  const kept = ids.length > 0 ? (await askStates(kind, ids)).kept : [];
  const outdated: number[] = [];
  for (const { key, id, version, caseIds, fetchedAt } of visits) {
    const state = kept.find((one) => one.id === id);
    const present = new Set(state?.caseIds);
    const gone = caseIds.filter((caseId) => !present.has(caseId));
    if (!state) {
      await removeVisit(key);
    } else if (gone.length > 0 || present.size > caseIds.length || state.version !== version) {
      await (gone.length > 0 && removeChildren(kind, id, gone));
      outdated.push(id);
    } else if (Date.now() - fetchedAt > FRESH_MS) {
      const sheet = await readKept(kind, id);
      const children = sheet ? kind.children(sheet).filter((child) => present.has(child.id)) : [];
      if (revisionOf(children) < state.revision) {
        outdated.push(id);
      }
    }
  }
  return outdated;
}

export async function checkVisits(kinds: readonly KeptKind[]): Promise<void> {
  const visits = await currentVisits();
  await patiently(catchUp(), PAUSE_MS);
  const checks = kinds.map(async (kind) => {
    for (const id of await prune(kind, visits)) {
      await refetchVisit(kind, id);
    }
  });
  await Promise.all(checks);
}

/** For the login page. What is out of date is fetched after signing in. */
export async function pruneVisits(kinds: readonly KeptKind[]): Promise<void> {
  const visits = await currentVisits();
  await Promise.all(kinds.map((kind) => prune(kind, visits)));
}

function followAnswers(): void {
  let followed = new Map<number, unknown>();
  const follow = (): void => {
    const rows = answeredRows.get();
    for (const row of rows.values()) {
      if (followed.get(row.id) !== row) {
        void keepChild(keptSheets, row.modelId, row);
      }
    }
    followed = rows as Map<number, unknown>;
  };
  answeredRows.subscribe(follow);
  follow();
}

/** Runs once in a page. Any call leads to a check: at once if it ends a silence, else after a pause. */
export function watchVisits(kinds: readonly KeptKind[]): void {
  let timer: number | undefined;
  let checking = 0;
  let wasInContact = inContact.get();
  const later = (): void => {
    timer ??= window.setTimeout(check, PAUSE_MS);
  };
  function check(): void {
    clearTimeout(timer);
    timer = undefined;
    checking += 1;
    checkVisits(kinds)
      .catch(later)
      .finally(() => (checking -= 1));
  }
  inContact.subscribe(() => {
    const isBack = inContact.get() && !wasInContact;
    wasInContact = inContact.get();
    // A check's own calls lead to no other. One that fails is tried again.
    if (checking === 0) {
      (isBack ? check : later)();
    }
  });
  window.addEventListener('online', check);
  followAnswers();
  check();
}
