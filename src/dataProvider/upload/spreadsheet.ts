import { buildRequest } from '../request';
import { dataIn, postForm } from './postForm';

/** Sends a file to be imported or previewed. The caller shows a refusal. */
export async function sendSpreadsheet<Result>(
  url: string,
  fields: Readonly<Record<string, string | undefined>>,
  file: File,
): Promise<Result> {
  const { headers } = await buildRequest('POST', url, {});
  return dataIn(await postForm({ url, headers, fields, file }, {}), true) as Result;
}
