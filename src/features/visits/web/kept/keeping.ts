// Fetches a visit, keeps it, and reads it back. A kind says what its sheets hold.
import { keepSession } from '@/authProvider/session';
import { today } from '@/config';
import { call } from '@/dataProvider/client';
import { ERASED } from '@/dental/case';
import { Code } from '@/engine/core/wire';
import { ApiError, NO_ANSWER } from '@/engine/web/api/ApiError';
import { say } from '@/engine/web/i18n/say';
import { withId } from '../../calls';
import {
  isAsNew,
  readVisit,
  removeVisit,
  writeChild,
  writeVisit,
  type KeptChild,
  type KeptVisit,
} from './store';

type Description = Pick<KeptVisit, 'version' | 'title' | 'address' | 'dates' | 'until'>;

/** The members are methods so that kinds of different sheets fit in one list. */
export interface KeptKind<Sheet = unknown, Child extends KeptChild = KeptChild> {
  readonly name: string;
  /** The calls that answer with a sheet, and with `KeptStates`. */
  readonly calls: { readonly sheet: string; readonly kept: string };
  /** Undefined for a sheet that is not to be kept. */
  describe(sheet: Sheet): Description | undefined;
  children(sheet: Sheet): readonly Child[];
  /** The sheet with these children for its own, and with nothing that its page does not show. */
  trimmed(sheet: Sheet, children: readonly Child[]): Sheet;
  trimmedChild(child: Child): Child;
  /** Called as a sheet is asked for. What it returns is given the answer's children. */
  onFetch?(id: number): (children: readonly KeptChild[]) => void;
}

export function keyOf({ name }: KeptKind, id: number): string {
  return `${name} ${id}`;
}

/** Has the kept copy follow a child whom the server has answered with. It never rejects. */
export function keepChild<Sheet, Child extends KeptChild>(
  kind: KeptKind<Sheet, Child>,
  id: number,
  child: Child,
): Promise<void> {
  return writeChild(keyOf(kind, id), kind.trimmedChild(child)).catch(() => undefined);
}

function withLater<Sheet>(kind: KeptKind<Sheet>, sheet: Sheet, later: readonly KeptChild[]): Sheet {
  const children = new Map(kind.children(sheet).map((child) => [child.id, child]));
  for (const child of later) {
    if (isAsNew(child, children.get(child.id))) {
      children.set(child.id, child);
    }
  }
  return later.length > 0 ? kind.trimmed(sheet, [...children.values()]) : sheet;
}

/** Undefined too if the browser's storage cannot be read. */
export async function readKept<Sheet>(
  kind: KeptKind<Sheet>,
  id: number,
): Promise<Sheet | undefined> {
  const stored = await readVisit(keyOf(kind, id)).catch(() => undefined);
  return stored && stored.visit.until >= today()
    ? withLater(kind, stored.sheet as Sheet, stored.later)
    : undefined;
}

/** Takes children out of a kept visit at once, since fetching it again may not get through. */
export async function removeChildren(
  kind: KeptKind,
  id: number,
  gone: readonly number[],
): Promise<void> {
  const stored = await readVisit(keyOf(kind, id));
  if (stored) {
    const { visit, sheet } = stored;
    const staying = kind.children(sheet).filter((child) => !gone.includes(child.id));
    const caseIds = visit.caseIds.filter((caseId) => !gone.includes(caseId));
    // No row has version 0, so the visit is fetched at every check until that succeeds.
    await writeVisit({ ...visit, caseIds, version: 0 }, kind.trimmed(sheet, staying), gone);
  }
}

/** The server itself says that the visit has gone, or is no longer the user's. */
export function isLost(error: unknown): boolean {
  const codes: readonly number[] = [Code.forbidden, Code.notFound];
  return error instanceof ApiError && error.isRefusal && codes.includes(error.status);
}

/** Rejects with an `ApiError` if it cannot be fetched. The sheet is trimmed, whether kept or not. */
export async function fetchSheet<Sheet>(
  kind: KeptKind<Sheet>,
  id: number,
  signal?: AbortSignal,
): Promise<Sheet> {
  const onAnswer = kind.onFetch?.(id);
  const sheet = await call<Sheet>('GET', withId(kind.calls.sheet, id), { signal, quiet: true });
  // A Wi-Fi sign-in page may have answered instead of the server.
  if (!sheet || !Array.isArray(kind.children(sheet))) {
    throw new ApiError(NO_ANSWER, say(['无法连接服务器', 'The server cannot be reached']));
  }
  onAnswer?.(kind.children(sheet));
  return kind.trimmed(
    sheet,
    kind.children(sheet).map((child) => kind.trimmedChild(child)),
  );
}

async function keep(kind: KeptKind, id: number, sheet: unknown, fetchedAt: number): Promise<void> {
  const key = keyOf(kind, id);
  const description = kind.describe(sheet);
  if (!description || description.until < today()) {
    return removeVisit(key);
  }
  const named = kind.children(sheet).filter(({ name }) => name !== ERASED[0]);
  const caseIds = named.map((child) => child.id);
  await writeVisit({ ...description, key, kind: kind.name, id, caseIds, fetchedAt }, sheet);
  keepSession(description.until);
}

export interface Fetched<Sheet> {
  readonly sheet: Sheet;
  /** False if the browser's storage refused it. */
  readonly stored: boolean;
}

/** Fetches a visit and keeps it, or drops the copy of one that the user has lost. */
export async function fetchVisit<Sheet>(
  kind: KeptKind<Sheet>,
  id: number,
  signal?: AbortSignal,
): Promise<Fetched<Sheet>> {
  const askedAt = Date.now();
  const sheet = await fetchSheet(kind, id, signal).catch(async (error: unknown) => {
    if (isLost(error)) {
      await removeVisit(keyOf(kind, id)).catch(() => undefined);
    }
    throw error;
  });
  const stored = await keep(kind, id, sheet, askedAt).then(
    () => true,
    () => false,
  );
  return { sheet, stored };
}
