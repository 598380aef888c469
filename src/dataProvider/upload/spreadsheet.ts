import { Code } from '../../protocol/answer';
import { refusal } from '../client';
import { readAnswer } from '../readAnswer';
import { buildRequest } from '../request';
import { postForm } from './postForm';

/** Sends a file to be imported or previewed. The caller shows a refusal. */
export async function sendSpreadsheet<Result>(
  url: string,
  fields: Readonly<Record<string, string | undefined>>,
  file: File,
): Promise<Result> {
  const { headers } = buildRequest('POST', url, {});
  const reply = await postForm({ url, headers, fields, file }, {});
  const answer = readAnswer(reply, reply.text);
  if (answer.code !== Code.ok) {
    throw refusal(answer, true);
  }
  return answer.data as Result;
}
