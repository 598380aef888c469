// The least that can answer a list call: Fastify opens the envelope, and pg runs one given query.
import { once } from 'node:events';
import Fastify from 'fastify';
import pg from 'pg';
import { envelopeKeyFrom, openEnvelope } from '../src/engine/server/http/envelope';

const [{ databaseUrl, pem, text, values }] = await once(process, 'message');
const key = envelopeKeyFrom(pem);
const pool = new pg.Pool({ connectionString: databaseUrl, options: '-c jit=off' });
const app = Fastify();
app.get('/*', async ({ headers, query }) => {
  openEnvelope(key, 'value', { keyHeader: headers.key, signHeader: headers.sign, query });
  const { rows } = await pool.query(text, values);
  return { code: 200, message: '', data: { list: rows } };
});
process.on('disconnect', () => process.exit());
process.send(await app.listen({ host: '127.0.0.1', port: 0 }));
