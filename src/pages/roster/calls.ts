import { call, refusal } from '../../dataProvider/client';
import { saveBlob } from '../../dataProvider/download';
import { readAnswer } from '../../dataProvider/readAnswer';
import { buildRequest } from '../../dataProvider/request';
import { postForm } from '../../dataProvider/upload/postForm';
import { Code } from '../../protocol/answer';
import {
  PROGRAMME_CALLS,
  withId,
  type RosterForm,
  type RosterResult,
} from '../../protocol/programme';
import type { Place, RosterMapping } from '../../protocol/roster';

/** A file, with what the user has decided about it. */
export interface Upload {
  readonly file: File;
  readonly mapping: RosterMapping;
  readonly withoutIdCard: readonly Place[];
}

/** Imports a roster, or tells what that would do. The caller shows a refusal. */
export async function sendRoster(
  modelId: number,
  { file, mapping, withoutIdCard }: Upload,
  preview: boolean,
): Promise<RosterResult> {
  const url = PROGRAMME_CALLS.rosterUpload;
  const fields = {
    modelId: String(modelId),
    preview: String(preview),
    mapping: JSON.stringify(mapping),
    withoutIdCard: JSON.stringify(withoutIdCard.map(({ sheet, row }) => ({ sheet, row }))),
  } satisfies RosterForm;
  const { headers } = buildRequest('POST', url, {});
  const reply = await postForm({ url, headers, fields, file }, {});
  const answer = readAnswer(reply, reply.text);
  if (answer.code !== Code.ok) {
    throw refusal(answer, true);
  }
  return answer.data as RosterResult;
}

export async function saveTemplate(modelId: number): Promise<void> {
  const path = withId(PROGRAMME_CALLS.rosterTemplate, modelId);
  const { name, base64 } = await call<{ name: string; base64: string }>('GET', path);
  saveBlob(new Blob([Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0))]), name);
}
