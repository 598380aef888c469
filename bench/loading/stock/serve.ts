import { gzipSync } from 'node:zlib';
import react from '@vitejs/plugin-react';
import Fastify from 'fastify';
import { build } from 'vite';

/** Builds the baseline and serves it from memory, compressed beforehand, with `page` as its list. */
export async function serveStock(page) {
  const { output } = await build({
    root: import.meta.dirname,
    configFile: false,
    logLevel: 'error',
    plugins: [react()],
    build: { write: false },
  });
  const app = Fastify();
  function serve(path, type, content, caching = 'no-cache') {
    const headers = { 'Content-Type': type, 'Content-Encoding': 'gzip', 'Cache-Control': caching };
    const body = gzipSync(content, { level: 9 });
    app.all(path, (_request, reply) => reply.headers(headers).send(body));
  }
  for (const { fileName, code, source } of output) {
    if (fileName === 'index.html') {
      serve('/', 'text/html', source);
    } else {
      serve(`/${fileName}`, 'text/javascript', code, 'max-age=31536000, immutable');
    }
  }
  serve('/api/login', 'application/json', JSON.stringify({ token: 'token' }));
  serve('/api/schools', 'application/json', JSON.stringify({ data: page.list, total: page.total }));
  await app.listen({ host: '127.0.0.1', port: 0 });
  return { port: app.server.address().port, stop: () => app.close() };
}
