// A window's tabs and drafts, from the end of a session until the same user signs in again. They
// are encrypted under a key that the server gives that user alone, and that leaves with the session.
import { DRAFT_DAYS } from '@/config';
import type { UserInfo } from '@/engine/core/wire';
import { readStored } from '@/engine/web/browser/storage';

const LIFE_MS = DRAFT_DAYS * 24 * 3600_000;

interface Parcel {
  readonly userId: number;
  readonly window: string;
  readonly madeAt: number;
  readonly sealed: string;
  /** The end of the token under which its window is starting again, and about to take it. */
  readonly claim?: string;
}

let ciphers: typeof import('@/dataProvider/seal') | undefined;
let owner: UserInfo | undefined;
/** Until the admin has started, there is only the stored list of tabs. */
let describe: ((user: UserInfo) => unknown) | undefined = ({ id }) => {
  const tabs = readStored(`user:${id}:tabs`);
  return tabs && { tabs };
};

function thisWindow(): string {
  const id = sessionStorage.getItem('window') ?? String(Math.random());
  sessionStorage.setItem('window', id);
  return id;
}

function currentClaim(): string | undefined {
  return readStored('token')?.slice(-6);
}

function discard(key: string): void {
  localStorage.removeItem(key);
  sessionStorage.removeItem(key);
}

/** If local storage is full, the window's own has room apart, and lasts until the window closes. */
function store(key: string, parcel: Parcel): void {
  const text = JSON.stringify(parcel);
  try {
    localStorage.setItem(key, text);
  } catch {
    localStorage.removeItem(key);
    sessionStorage.setItem(key, text);
  }
}

function read(key: string): Parcel | undefined {
  try {
    return JSON.parse(localStorage.getItem(key) ?? String(sessionStorage.getItem(key))) as Parcel;
  } catch {
    return undefined;
  }
}

/** Deletes those that are too old, whoever's they are, and gives the rest. */
export function sweepParcels(): [string, Parcel][] {
  const keys = [localStorage, sessionStorage]
    .flatMap(Object.keys)
    .filter((key) => key.startsWith('aside:'));
  return keys.flatMap((key): [string, Parcel][] => {
    const parcel = read(key);
    if (parcel && Date.now() - parcel.madeAt < LIFE_MS) {
      return [[key, parcel]];
    }
    discard(key);
    return [];
  });
}

/** Says whose page this is. When another window ends the session, storage no longer does. */
export async function ownWork(user: UserInfo | undefined): Promise<void> {
  owner = user;
  // Without the ciphers no call can be made either, and that call tells the user.
  ciphers = await import('@/dataProvider/seal').catch(() => undefined);
}

export function describeWorkWith(describer: () => unknown): void {
  describe = describer;
}

export function lockWith(key: string | undefined, value: unknown): string | undefined {
  return key && ciphers?.lock(value, key);
}

/** For a user who signs out, and has agreed to lose this window's work. */
export function abandonWork(): void {
  describe = undefined;
}

export function setWorkAside(): void {
  try {
    const work = owner && describe?.(owner);
    abandonWork();
    if (work && ciphers && owner?.draftKey) {
      store(`aside:${Math.random()}`, {
        userId: owner.id,
        window: thisWindow(),
        madeAt: Date.now(),
        sealed: ciphers.lock(work, owner.draftKey),
      });
    }
  } catch {
    // The session must end even if there is no room in either storage.
  }
}

/** Keeps the window that has just signed in from taking this one's work for a closed window's. */
export function claimWork(): void {
  for (const [key, parcel] of sweepParcels()) {
    if (parcel.window === thisWindow()) {
      store(key, { ...parcel, claim: currentClaim() });
    }
  }
}

/** Offers the user's work from this window, then from closed ones. What `take` declines stays. */
export function takeWorkBack(take: (work: unknown) => boolean): void {
  const isOwn = (parcel: Parcel): number => Number(parcel.window === thisWindow());
  const parcels = sweepParcels()
    .filter(([, one]) => one.userId === owner?.id && (isOwn(one) || one.claim !== currentClaim()))
    .sort(([, one], [, other]) => isOwn(other) - isOwn(one) || other.madeAt - one.madeAt);
  for (const [key, { sealed }] of parcels) {
    const work = owner && ciphers?.unlock(sealed, owner.draftKey);
    if (work && take(work)) {
      discard(key);
    }
  }
}
