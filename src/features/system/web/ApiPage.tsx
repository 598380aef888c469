import FileDownloadOutlined from '@mui/icons-material/FileDownloadOutlined';
import { Box, Button, Paper, Stack, TextField } from '@mui/material';
import { useState, type ReactElement } from 'react';
import type { Label } from '@/config';
import { templatePath } from '@/engine/core/call';
import { OTHER_CALLS, type CallReview } from '@/engine/core/review/calls';
import { saveBlob } from '@/engine/web/browser/storage';
import { useSay } from '@/engine/web/i18n/say';
import { Hint, ToneChip } from '@/engine/web/widgets/marks';
import { AwaitedCard } from '@/engine/web/widgets/Part';
import { resources } from '@/resources';
import { SYSTEM_CALLS } from '../calls';
import { Fold } from './Fold';
import { ShapeTree, type JsonSchema, type Named } from './ShapeTree';
import { useCalls, useDescription, WHO_MAY_CALL } from './useCalls';

interface Carried {
  readonly content: Record<string, { schema: JsonSchema; 'x-plaintext'?: JsonSchema }>;
}

interface Parameter {
  readonly name: string;
  readonly in: 'path' | 'query';
  readonly required: boolean;
  readonly description?: string;
  readonly schema: JsonSchema;
}

interface Operation {
  readonly parameters: readonly Parameter[];
  readonly requestBody?: Carried;
  readonly responses: { readonly 200: Carried };
}

interface ApiDocument {
  readonly paths: Record<string, Record<string, Operation>>;
  readonly components: { readonly schemas: Named };
}

function parametersIn(place: Parameter['in'], { parameters }: Operation): JsonSchema | undefined {
  const found = parameters.filter((each) => each.in === place);
  const properties = Object.fromEntries(
    found.map(({ name, description, schema }) => [name, { ...schema, description }]),
  );
  const required = found.flatMap((each) => (each.required ? each.name : []));
  return found.length > 0 ? { type: 'object', properties, required } : undefined;
}

function partsOf(operation: Operation): [Label, JsonSchema | undefined][] {
  const [body] = Object.values(operation.requestBody?.content ?? {});
  const [answer] = Object.values(operation.responses[200].content);
  const data = answer?.schema.oneOf?.[0]?.properties?.data;
  return [
    [['路径参数', 'Path'], parametersIn('path', operation)],
    [['查询参数', 'Query'], parametersIn('query', operation)],
    body?.['x-plaintext']
      ? [['请求内容（加密前）', 'Body, before it is sealed'], body['x-plaintext']]
      : [['表单', 'Form'], body?.schema],
    data ? [['返回的 data', "The answer's data"], data] : [['返回', 'Answer'], answer?.schema],
  ];
}

interface CallProps {
  readonly call: CallReview;
  readonly api: ApiDocument;
}

function CallEntry({ call, api }: CallProps): ReactElement {
  const say = useSay();
  const { method, path, summary, access, who } = call;
  const operation = api.paths[templatePath(path)]?.[method.toLowerCase()];
  const line = (
    <Box component="span" sx={{ '& > *': { mr: 1.5 } }}>
      <Box component="b" sx={{ display: 'inline-block', width: '4em' }}>
        {method}
      </Box>{' '}
      <code>{path}</code> <span>{say(summary)}</span>
      {(access === 'anyone' || access === 'key') && (
        <ToneChip tone="warning">{say(['无需登录', 'No login'])}</ToneChip>
      )}
    </Box>
  );
  return (
    <Fold summary={line}>
      <Box sx={{ py: 0.5, pl: '1.05em' }}>
        <Box component="b" sx={{ mr: 1.5 }}>
          {say(WHO_MAY_CALL)}
        </Box>
        {say(who)}
      </Box>
      {(operation ? partsOf(operation) : []).map(
        ([title, schema]) =>
          schema && (
            <ShapeTree
              key={title[1]}
              member={[say(title), schema]}
              named={api.components.schemas}
              startsOpen
            />
          ),
      )}
    </Fold>
  );
}

/** Every call that this server answers, from the declarations that it enforces. */
export default function ApiPage(): ReactElement {
  const say = useSay();
  const [sought, setSought] = useState('');
  const [reviews, described] = [useCalls(), useDescription<ApiDocument>(SYSTEM_CALLS.openApi)];
  const [calls, api] = [reviews.data, described.data];
  if (!calls || !api) {
    return <AwaitedCard query={calls ? described : reviews} />;
  }
  const words = sought.toLowerCase().split(/\s+/).filter(Boolean);
  const groups = [{ name: null, label: OTHER_CALLS }, ...resources.all].flatMap(
    ({ name, label }) => {
      const found = calls.filter(({ resource, method, path, summary, who }) => {
        const text = [method, path, ...summary, ...who, ...label].join(' ').toLowerCase();
        return resource === name && words.every((word) => text.includes(word));
      });
      return found.length > 0 ? { name, label, found } : [];
    },
  );
  const save = (): void =>
    saveBlob(
      new Blob([JSON.stringify(api, null, 2)], { type: 'application/json' }),
      'openapi.json',
    );
  return (
    <Paper sx={{ p: { xs: 1.5, sm: 2.5 }, typography: 'body2', overflowWrap: 'anywhere' }}>
      <Stack spacing={1.5}>
        <Box sx={{ display: 'flex', flexWrap: 'wrap', justifyContent: 'space-between', gap: 1.5 }}>
          <TextField
            type="search"
            label={say(['搜索路径、用途或角色', 'Search paths, purposes or roles'])}
            value={sought}
            onChange={({ target }) => setSought(target.value)}
            sx={{ flex: '0 1 24em', m: 0 }}
          />
          <Button variant="outlined" startIcon={<FileDownloadOutlined />} onClick={save}>
            {say(['下载 OpenAPI 文档', 'Download OpenAPI'])}
          </Button>
        </Box>
        <Hint>
          {say([
            '服务器在每次调用前核对这里声明的权限；权限只在该角色的数据范围内有效。带 ? 的项可以没有。',
            "The server checks each call's declared access before it runs. A right holds only within the role's scope. A name with ? may be absent.",
          ])}
        </Hint>
        <div>
          {groups.map(({ name, label, found }) => (
            <Fold
              key={`${name} ${words.length > 0}`}
              startsOpen={words.length > 0}
              summary={<b>{`${say(label)} (${found.length})`}</b>}
            >
              {found.map((call) => (
                <CallEntry key={call.method + call.path} call={call} api={api} />
              ))}
            </Fold>
          ))}
          {groups.length === 0 && <Hint>{say(['没有符合的接口', 'No call matches'])}</Hint>}
        </div>
      </Stack>
    </Paper>
  );
}
