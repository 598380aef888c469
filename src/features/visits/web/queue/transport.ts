// Carries waiting work to the server: photos first, then the saves that hold them.
import { call } from '@/dataProvider/client';
import { announceWrite } from '@/dataProvider/rows';
import { upload } from '@/dataProvider/upload';
import type { SaveBatch, SaveOutcome, SentSave } from '@/dental/saves';
import { Code, type StoredFile } from '@/engine/core/wire';
import { ApiError, NO_ANSWER } from '@/engine/web/api/ApiError';
import { readStored } from '@/engine/web/browser/storage';
import { say } from '@/engine/web/i18n/say';
import { caseResource } from '@/resources/case';
import { VISIT_CALLS, type Case } from '../../calls';
import { isOnDevice, readPhoto } from './photos';
import { idsIn, type QueuedCall, type Save } from './saves';
import { queue } from './state';

/** On a weak network a request may hang rather than fail. */
const TIMEOUT_MS = 20_000;
/** The server clears away an upload that no case holds, so an older one is sent again. */
const UPLOAD_LIFE_MS = 3600_000;

function unanswered(): ApiError {
  return new ApiError(NO_ANSWER, 'The server did not answer.');
}

/** Another user may have signed in from another window. */
function demandOwner(): void {
  if (readStored('token') !== queue.token) {
    throw unanswered();
  }
}

async function ask<Data>(request: QueuedCall['call']): Promise<Data> {
  const { method, path, body } = request;
  demandOwner();
  const signal = AbortSignal.timeout(TIMEOUT_MS);
  return call<Data>(method, path, { body, quiet: true, signal }).catch((error: unknown) => {
    throw signal.aborted ? unanswered() : error;
  });
}

const uploads = new Map<string, { readonly file: StoredFile; readonly at: number }>();

async function uploaded(photo: StoredFile): Promise<StoredFile> {
  const { key, name, mime } = photo;
  const earlier = uploads.get(key);
  if (earlier && Date.now() - earlier.at < UPLOAD_LIFE_MS) {
    return earlier.file;
  }
  const blob = await readPhoto(queue.owner, key);
  if (!blob) {
    throw new ApiError(
      Code.invalid,
      say([
        `照片“${name}”已不在本机，请删除它后再保存`,
        `The photo “${name}” is no longer on this device. Remove it, and save again`,
      ]),
    );
  }
  demandOwner();
  const file = await upload(new File([blob], name, { type: mime }), { quiet: true }).catch(
    (error: unknown) => {
      // A proxy's limit on size will not pass by itself either.
      const isTooLarge = error instanceof ApiError && error.status === Code.tooLarge;
      throw isTooLarge ? new ApiError(Code.tooLarge, `${name}: ${error.message}`) : error;
    },
  );
  uploads.set(key, { file, at: Date.now() });
  return file;
}

export async function postSaves(saves: readonly Save[]): Promise<SaveOutcome<Case>[]> {
  const forms = new Map(saves.flatMap(({ taken }) => (taken ? [[taken.pass, taken]] : [])));
  const sent: SentSave[] = [];
  for (const save of saves) {
    const { modelId, caseId, version, changes, enrol, taken, about } = save;
    const photos: StoredFile[] = [];
    for (const photo of changes.photos ?? []) {
      photos.push(isOnDevice(photo) ? await uploaded(photo) : photo);
    }
    sent.push({
      ids: idsIn(save),
      caseId,
      createdAt: enrol ? about?.modelCreatedAt : about?.createdAt,
      version,
      changes: { ...changes, photos: changes.photos && photos },
      enrol: enrol && { ...enrol, modelId },
      form: taken && [...forms.keys()].indexOf(taken.pass),
    });
  }
  const body = { saves: sent, forms: [...forms.values()] } satisfies SaveBatch;
  const outcomes = await ask<SaveOutcome<Case>[]>({
    method: 'POST',
    path: VISIT_CALLS.saves,
    body,
  });
  // A Wi-Fi sign-in page may have answered instead of the server.
  if (!Array.isArray(outcomes) || outcomes.length !== saves.length) {
    throw unanswered();
  }
  announceWrite(caseResource.name);
  return outcomes;
}

export async function makeCall({ id, call: request }: QueuedCall): Promise<unknown> {
  const answer = await ask({ ...request, body: { ...request.body, requestId: id } });
  // What answers in the server's place does not know the row.
  if (typeof (Object(answer) as { id?: unknown }).id !== 'number') {
    throw unanswered();
  }
  return answer;
}
