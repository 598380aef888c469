// The OpenAPI 3.1 document of all the calls.
import manifest from '../../../../package.json' with { type: 'json' };
import { templatePath, type Declaration } from '../call';
import type { Catalogue, Resource } from '../resource';
import { OTHER_CALLS } from '../review/calls';
import { CALLS, Code } from '../wire';
import { operationObject, OTHERS_TAG } from './operation';
import {
  capitalised,
  fieldSchemas,
  ID,
  MOMENT,
  named,
  objectOf,
  orNull,
  rowSchema,
  TEXT,
  type Schema,
} from './schemas';
import shapes from './shapes.json' with { type: 'json' };

const DESCRIPTION = `Every call of the server. Each operation's \`x-access\` says who may make it: \`anyone\`, \
whoever has its \`key\`, any \`session\` (or any \`token\`, even before a due change of password), or those \
\`granted\` it by a role or a tag. A right holds only within the caller's scope.

**A client generated from this document cannot call the server until it seals its requests.** For \
each request, draw a secret of 8 characters. Send it in \`Key\` under RSA PKCS#1 v1.5, with the public \
key from \`GET ${CALLS.site}\`. Send in \`Sign\` the query's values, sorted as strings, concatenated and \
encrypted with the secret. A body is an \`Envelope\`, and each operation's \`x-plaintext\` is the schema of \
the JSON that is encrypted into it. The cipher is DES-ECB with PKCS#7 over UTF-8, and all of it is in Base64.

Queries, answers and forms are not encrypted. The envelope is a compatibility format: secrecy comes from TLS.

An answer with a \`code\` has HTTP status 200, and that tells the outcome. The site is chosen at login, by \
\`Origin\` or else \`Host\`. The header \`Language: en\` asks for messages in English.`;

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
          question: { description: 'What the caller may decide, and then call again' },
          earlier: {
            description: 'The first answer to a `requestId` that came with other content',
          },
          lapsed: { description: 'With 401: true if the session only expired or went idle' },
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
};

function header(name: string, description: string): Schema {
  return { type: 'apiKey', in: 'header', name, description };
}

/** The resource's named schemas: its row, and what a write may say of it. */
function resourceSchemas(resource: Resource, resources: Catalogue): [string, Schema][] {
  const name = capitalised(resource.name);
  const row: [string, Schema] = [`${name}Row`, rowSchema(resource, resources)];
  const values = objectOf(fieldSchemas(resource.fields, 'write', resources), []);
  return resource.log ? [row] : [row, [`${name}Values`, values]];
}

export function openApiDocument(resources: Catalogue, calls: readonly Declaration[]): Schema {
  const { all } = resources;
  const schemas = all.flatMap((resource) => resourceSchemas(resource, resources));
  const paths: Record<string, Schema> = {};
  for (const call of calls) {
    const path = templatePath(call.path);
    paths[path] = { ...paths[path], [call.method.toLowerCase()]: operationObject(call, resources) };
  }
  const tags = [...all, { name: OTHERS_TAG, label: OTHER_CALLS }];
  return {
    openapi: '3.1.0',
    info: { title: 'oral-health-admin', version: manifest.version, description: DESCRIPTION },
    tags: tags.map(({ name, label }) => ({ name, description: label.join(' · ') })),
    paths,
    components: {
      schemas: { ...shapes, ...SHARED, ...Object.fromEntries(schemas) },
      securitySchemes: {
        token: header('Authorization', 'The token from login, bare'),
        key: header('Key', "The request's secret, under RSA"),
        sign: header('Sign', "The query's values, encrypted with the secret"),
      },
    },
  };
}
