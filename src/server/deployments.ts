// Reads the operator's file of deployments.
import { readFile } from 'node:fs/promises';
import { dirname, resolve } from 'node:path';
import { z } from 'zod';
import {
  deploymentFor,
  everyone,
  outlinesIn,
  PROVINCE_REGIONS,
  TAGS,
  type Label,
  type Province,
} from '@/config';
import { shippedDeployments } from '@/config/deployments';
import type { LoadedDeployment } from '@/engine/server/http/endpoint';
import { OperatorError } from '@/engine/server/runtime/installation';

const label = z
  .union([z.string(), z.tuple([z.string(), z.string()])], 'Give one text, or ["中文", "English"]')
  .transform((text): Label => (typeof text === 'string' ? [text, text] : text));

const host = z
  .string()
  .toLowerCase()
  .regex(/^(\*|[a-z\d.-]+|\[[a-f\d:]+\])$/, 'Give a host name without scheme or port, or *');

const address = z
  .url({ protocol: /^https?$/, error: 'Give an address that starts with http:// or https://' })
  .transform((url) => url.replace(/\/+$/, ''));

const map = z
  .strictObject({
    url: z
      .string()
      .regex(
        /^\/(?!\/|api\/)[\w./-]+$/,
        'Give a path on the site outside /api, such as /maps/zj.json',
      )
      .optional(),
    file: z.string().min(1).optional(),
    approvalNumber: z.string("Give the map's approval number (审图号)").trim().min(1),
  })
  .refine(({ url, file }) => !url !== !file, 'Give either a url or a file');

const deployment = z.strictObject({
  name: z.string().regex(/^[a-z][a-z\d-]*$/, 'Use lower-case letters, digits and hyphens'),
  hosts: z.array(host),
  province: z.enum(Object.keys(PROVINCE_REGIONS) as Province[]),
  gov: z.boolean(),
  separateSupervision: z.boolean().default(false),
  buccal: z.boolean().default(false),
  appName: label,
  title: label,
  loginTitle: label,
  copyright: label.default(['', '']),
  filing: z.string().default(''),
  apiBase: address.optional(),
  publicUrl: address
    .refine((url) => /^\w+:\/\/[^/?#@]+$/.test(url), 'Give a host, with no path after it')
    .optional(),
  upload: z.enum(['token', 'signed', 'hash']).default('hash'),
  uploadPath: z
    .string()
    .regex(/^\/api(\/[\w-]+)+$/, 'Give a path under /api, such as /api/file/upload')
    .optional(),
  signOrder: z.enum(['value', 'name']).default('value'),
  map: map.optional(),
  extraTags: z.partialRecord(z.enum(TAGS), z.array(z.literal(everyone)).readonly()).default({}),
});

const entries = z.array(z.looseObject({ name: z.string() }), 'Give an array of deployments');

function parsed<Output>(schema: z.ZodType<Output>, value: unknown, where: string): Output {
  const result = schema.safeParse(value);
  if (!result.success) {
    throw new OperatorError(`${where} is not valid:\n${z.prettifyError(result.error)}`);
  }
  return result.data;
}

async function readJson(file: string): Promise<unknown> {
  try {
    // TextDecoder drops the byte-order mark that Windows editors put first.
    return JSON.parse(new TextDecoder('utf-8', { fatal: true }).decode(await readFile(file)));
  } catch (error) {
    throw new OperatorError(`Cannot read ${file} as JSON in UTF-8: ${(error as Error).message}`);
  }
}

function firstRepeated(words: readonly string[]): string | undefined {
  return words.find((word, index) => words.indexOf(word) < index);
}

async function withMap(
  { map: named, ...settings }: z.output<typeof deployment>,
  folder: string,
): Promise<LoadedDeployment> {
  if (!named) {
    return settings;
  }
  const { file, approvalNumber, url = `/api/map/${settings.name}` } = named;
  const geoJson = file && (await readJson(resolve(folder, file)));
  if (file && !outlinesIn(geoJson).some(({ code }) => code)) {
    throw new OperatorError(
      `${file} is not a map of regions. Give a GeoJSON FeatureCollection whose features have a six-digit "code" or "adcode" property.`,
    );
  }
  return { ...settings, map: { url, approvalNumber }, geoJson };
}

/** A link opens only in the edition that made it, and the link's host picks the deployment. */
function checkPublicUrl(
  { name, publicUrl, gov, province }: LoadedDeployment,
  all: readonly LoadedDeployment[],
  file: string,
): void {
  const hostname = publicUrl && new URL(publicUrl).hostname;
  const reached = hostname ? deploymentFor(hostname, all) : { gov, province };
  if (reached?.gov !== gov || reached.province !== province) {
    throw new OperatorError(
      `In ${file}, the publicUrl of "${name}" does not lead to it. Add "${hostname}" to its hosts.`,
    );
  }
}

/** The shipped deployments, with the operator's file laid over them by name. */
export async function loadDeployments(file?: string): Promise<readonly LoadedDeployment[]> {
  if (file === undefined) {
    return shippedDeployments;
  }
  const given = parsed(entries, await readJson(file), file);
  const repeatedName = firstRepeated(given.map(({ name }) => name));
  if (repeatedName) {
    throw new OperatorError(`${file} has two deployments named "${repeatedName}". Keep one.`);
  }
  const configured = given.map((entry) => {
    const shipped = shippedDeployments.find(({ name }) => name === entry.name);
    return parsed(deployment, { ...shipped, ...entry }, `Deployment "${entry.name}" in ${file}`);
  });
  const claimed = configured.flatMap(({ hosts }) => hosts);
  const repeatedHost = firstRepeated(claimed);
  if (repeatedHost) {
    throw new OperatorError(`${file} gives the host "${repeatedHost}" twice. Keep one.`);
  }
  const untouched = shippedDeployments
    .filter(({ name }) => !given.some((entry) => entry.name === name))
    .map((shipped) => ({
      ...shipped,
      hosts: shipped.hosts.filter((one) => !claimed.includes(one)),
    }));
  const mapped = await Promise.all(configured.map((entry) => withMap(entry, dirname(file))));
  const all = [...mapped, ...untouched];
  mapped.forEach((each) => checkPublicUrl(each, all, file));
  return all;
}
