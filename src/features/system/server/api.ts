// The calls that describe the calls.
import { openApiDocument } from '@/engine/core/openapi/document';
import { listOf, objectOf, shape, TEXT } from '@/engine/core/openapi/schemas';
import { reviewCalls, type CallReview } from '@/engine/core/review/calls';
import { resources } from '@/engine/server/database';
import { endpoint, type Endpoint } from '@/engine/server/http/endpoint';
import { SYSTEM_CALLS } from '../calls';
import { SUPER_ADMINS } from './superAdmins';

export const apiEndpoints: readonly Endpoint[] = [
  endpoint({
    path: SYSTEM_CALLS.calls,
    summary: ['全部接口及其权限', 'Every call, and who may make it'],
    access: SUPER_ADMINS,
    answer: listOf(shape<CallReview>('CallReview')),
    handle: async ({ installation }) => reviewCalls(installation.calls, resources),
  }),
  endpoint({
    path: SYSTEM_CALLS.openApi,
    summary: ['本站的 OpenAPI 文档', "This site's OpenAPI document"],
    access: SUPER_ADMINS,
    answer: objectOf({ openapi: TEXT, paths: { description: 'As OpenAPI 3.1 defines them' } }),
    handle: async ({ installation }) => openApiDocument(resources, installation.calls),
  }),
];
