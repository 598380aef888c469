// Tencent COS's two signatures, and the operator's bucket.
import { createHash, createHmac } from 'node:crypto';
import { z } from 'zod';
import { settingsFrom } from '../environment';

export interface CosKeys {
  readonly secretId: string;
  readonly secretKey: string;
}

export interface Bucket extends CosKeys {
  /** Such as `https://name-1250000000.cos.ap-shanghai.myqcloud.com`. */
  readonly url: string;
  /** Comes with temporary keys. */
  readonly securityToken?: string;
}

const settings = z.object({
  COS_BUCKET_URL: z.url({ protocol: /^https?$/, error: "Give the bucket's address" }),
  COS_SECRET_ID: z.string('Give the SecretId'),
  COS_SECRET_KEY: z.string('Give the SecretKey'),
  COS_SECURITY_TOKEN: z.string().optional(),
});

export function bucketFrom(environment: NodeJS.ProcessEnv): Bucket | undefined {
  const data = settingsFrom(environment, settings, 'The COS settings');
  if (!data) {
    return undefined;
  }
  return {
    url: new URL(data.COS_BUCKET_URL).origin,
    secretId: data.COS_SECRET_ID,
    secretKey: data.COS_SECRET_KEY,
    securityToken: data.COS_SECURITY_TOKEN,
  };
}

function sha1(text: string | Buffer): string {
  return createHash('sha1').update(text).digest('hex');
}

function sign(secretKey: string, keyTime: string, text: string): string {
  const signKey = createHmac('sha1', secretKey).update(keyTime).digest('hex');
  return createHmac('sha1', signKey).update(text).digest('hex');
}

/** The `q-signature` of a POST Object form. `policy` is in Base64, as the form carries it. */
export function signPolicy(secretKey: string, keyTime: string, policy: string): string {
  return sign(secretKey, keyTime, sha1(Buffer.from(policy, 'base64')));
}

/** The `Authorization` header for reading the object at `url`. */
export function authorizeGet({ secretId, secretKey }: CosKeys, keyTime: string, url: URL): string {
  const request = `get\n${url.pathname}\n\nhost=${encodeURIComponent(url.host)}\n`;
  const signature = sign(secretKey, keyTime, `sha1\n${keyTime}\n${sha1(request)}\n`);
  return [
    'q-sign-algorithm=sha1',
    `q-ak=${secretId}`,
    `q-sign-time=${keyTime}`,
    `q-key-time=${keyTime}`,
    'q-header-list=host',
    'q-url-param-list=',
    `q-signature=${signature}`,
  ].join('&');
}
