// A bucket in memory that takes uploads in parts. `test/ops` has a real one.
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';

export async function startFakeBucket(atEnd = onTestFinished) {
  const bucket = { objects: new Map(), uploads: new Map(), refusesParts: false };
  const server = createServer(async (request, response) => {
    const { method, headers } = request;
    const { pathname, searchParams: query } = new URL(request.url, bucket.url);
    const [name, id, body] = [pathname.slice(3), query.get('uploadId'), await buffer(request)];
    const { objects, uploads } = bucket;
    if (!headers.authorization.includes('=right/') || (method === 'PUT' && bucket.refusesParts)) {
      return response.writeHead(403).end('<Error><Code>AccessDenied</Code></Error>');
    }
    if (query.has('uploads')) {
      const begun = randomUUID();
      uploads.set(begun, []);
      return response.end(`<UploadId>${begun}</UploadId>`);
    }
    if (method === 'GET' && !objects.has(name)) {
      return response.writeHead(404).end('<Error><Code>NoSuchKey</Code></Error>');
    }
    if (method === 'PUT' && !id) {
      objects.set(name, body);
    } else if (method === 'PUT') {
      uploads.get(id)[query.get('partNumber') - 1] = body;
    } else if (method === 'POST') {
      objects.set(name, Buffer.concat(uploads.get(id)));
      uploads.delete(id);
    } else if (method === 'DELETE') {
      (id ? uploads : objects).delete(id ?? name);
    }
    return response.end(method === 'GET' ? objects.get(name) : undefined);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  atEnd(() => server.close().closeAllConnections());
  bucket.url = `http://127.0.0.1:${server.address().port}/b`;
  return bucket;
}
