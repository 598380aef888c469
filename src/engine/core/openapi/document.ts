// The OpenAPI 3.1 document of the calls that the manifests generate.
import { version } from '../../../../package.json';
import type { Catalogue } from '../resource';
import { CALLS, Code } from '../wire';
import {
  IMPORT_RESULT,
  operationObject,
  resourceOperations,
  resourceSchemas,
  type Operation,
} from './operations';
import { ID, listOf, MOMENT, named, objectOf, orNull, TEXT, type Schema } from './schemas';

const DESCRIPTION = `Signing in, and the calls that the resource manifests generate. The hand-written calls (uploads \
and those of each feature) are not here; the product's docs list them.

**A client generated from this document cannot call the server until it seals its requests.** For \
each request, draw a secret of 8 characters. Send it in \`Key\` under RSA PKCS#1 v1.5, with the public \
key from \`GET ${CALLS.site}\`. Send in \`Sign\` the query's values, sorted as strings, concatenated and \
encrypted with the secret. A body is an \`Envelope\`, and each operation's \`x-plaintext\` is the schema of \
the JSON that is encrypted into it. The cipher is DES-ECB with PKCS#7 over UTF-8, and all of it is in Base64.

Queries, answers and an import's form are not encrypted. The envelope is a compatibility format: secrecy comes from TLS.

Every answer has HTTP status 200, and its \`code\` tells the outcome. The site is chosen at login, by \
\`Origin\` or else \`Host\`. The header \`Language: en\` asks for messages in English.`;

const LABEL = { ...listOf(TEXT), minItems: 2, maxItems: 2, description: 'Chinese, then English' };

const SHARED: Readonly<Record<string, Schema>> = {
  Envelope: objectOf({
    data: {
      ...TEXT,
      contentEncoding: 'base64',
      description: 'The JSON, encrypted with the secret',
    },
    key: { ...TEXT, contentEncoding: 'base64', description: 'As in the `Key` header' },
  }),
  Refusal: objectOf({
    code: {
      oneOf: Object.entries(Code)
        .filter(([, code]) => code !== Code.ok)
        .map(([title, code]) => ({ const: code, title })),
    },
    message: TEXT,
    data: orNull(
      objectOf(
        {
          errors: { type: 'object', additionalProperties: TEXT, description: 'By field at fault' },
          stale: objectOf({ version: ID, updatedBy: TEXT, updatedAt: MOMENT }),
        },
        [],
      ),
    ),
  }),
  FileKey: objectOf(
    { key: TEXT, duration: { type: 'number' }, thumbnail: objectOf({ key: TEXT }) },
    ['key'],
  ),
  File: {
    allOf: [
      named('FileKey'),
      objectOf({ url: TEXT, name: TEXT, type: TEXT, mime: TEXT, size: { type: 'integer' } }),
    ],
  },
  ImportResult: IMPORT_RESULT,
  Step: objectOf({
    id: ID,
    at: MOMENT,
    actor: TEXT,
    role: orNull({ type: 'integer' }),
    hospital: orNull(TEXT),
    phone: orNull(TEXT),
    story: objectOf(
      {
        deed: objectOf({ value: TEXT, label: LABEL }),
        changes: listOf(
          objectOf({ label: LABEL, from: orNull(LABEL), to: orNull(LABEL) }, ['label']),
        ),
        note: LABEL,
      },
      ['deed', 'changes'],
    ),
  }),
};

const LOGIN: Operation = {
  method: 'post',
  path: CALLS.login,
  id: 'login',
  summary: 'Sign in, for a token',
  body: objectOf({ phone: TEXT, password: TEXT }),
  data: TEXT,
};

function header(name: string, description: string): Schema {
  return { type: 'apiKey', in: 'header', name, description };
}

export function openApiDocument(resources: Catalogue): Schema {
  const { all } = resources;
  const schemas = all.flatMap((resource) => Object.entries(resourceSchemas(resource, resources)));
  const paths: Record<string, Schema> = {
    [LOGIN.path]: { post: { ...operationObject(LOGIN), security: [{ key: [], sign: [] }] } },
  };
  for (const resource of all) {
    for (const operation of resourceOperations(resource, resources)) {
      const { path, method } = operation;
      paths[path] = {
        ...paths[path],
        [method]: { tags: [resource.name], ...operationObject(operation) },
      };
    }
  }
  return {
    openapi: '3.1.0',
    info: { title: 'oral-health-admin', version, description: DESCRIPTION },
    tags: all.map(({ name, label }) => ({ name, description: label.join(' · ') })),
    security: [{ token: [], key: [], sign: [] }],
    paths,
    components: {
      schemas: { ...SHARED, ...Object.fromEntries(schemas) },
      securitySchemes: {
        token: header('Authorization', 'The token from login, bare'),
        key: header('Key', "The request's secret, under RSA"),
        sign: header('Sign', "The query's values, encrypted with the secret"),
      },
    },
  };
}
