// A window's tabs and drafts, from the end of a session until the same user signs in again. They
// are encrypted under a key that the server gives that user alone, and that leaves with the session.
import { DRAFT_DAYS } from '@/config';
import type { UserInfo } from '@/engine/core/wire';
import { readStored, removeStored, writeStored } from '@/engine/web/browser/storage';

const LIFE_MS = DRAFT_DAYS * 24 * 3600_000;

interface Parcel {
  readonly userId: number;
  readonly window: string;
  readonly madeAt: number;
  readonly sealed: string;
  /** The end of the token under which its window is starting again, and about to take it. */
  readonly claim?: string;
}

type ParcelKey = `aside:${string}`;

declare module '@/engine/web/browser/storage' {
  interface Stored {
    [parcel: ParcelKey]: Parcel;
  }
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

/** Deletes those that are too old, whoever's they are, and gives the rest. */
export function sweepParcels(): [ParcelKey, Parcel][] {
  const keys = Object.keys(localStorage).filter((key) => key.startsWith('aside:')) as ParcelKey[];
  return keys.flatMap((key): [ParcelKey, Parcel][] => {
    const parcel = readStored(key);
    if (parcel && Date.now() - parcel.madeAt < LIFE_MS) {
      return [[key, parcel]];
    }
    removeStored(key);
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

/** For a user who signs out, and has agreed to lose this window's work. */
export function abandonWork(): void {
  describe = undefined;
}

export function setWorkAside(): void {
  try {
    const work = owner && describe?.(owner);
    abandonWork();
    if (work && ciphers && owner?.draftKey) {
      writeStored(`aside:${Math.random()}`, {
        userId: owner.id,
        window: thisWindow(),
        madeAt: Date.now(),
        sealed: ciphers.lock(work, owner.draftKey),
      });
    }
  } catch {
    // The session must end even if storage is full.
  }
}

/** Keeps the window that has just signed in from taking this one's work for a closed window's. */
export function claimWork(): void {
  for (const [key, parcel] of sweepParcels()) {
    if (parcel.window === thisWindow()) {
      writeStored(key, { ...parcel, claim: currentClaim() });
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
      removeStored(key);
    }
  }
}
