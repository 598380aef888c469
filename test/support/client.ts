// A client of the protocol, written from its description and sharing no code with the product.
import {
  constants,
  createCipheriv,
  createPublicKey,
  publicEncrypt,
  randomBytes,
} from 'node:crypto';

export const PASSWORD = 'demo1234';

export const PHONES = {
  superAdmin: '12800000001',
  areaAdmin: '12800000002',
  hospitalAdmin: '12800000003',
  doctor: '12800000004',
  supervisor: '12800000005',
  ningboAdmin: '12800000006',
  businessAdmin: '12800000007',
};

export function encrypt(secret, text) {
  const cipher = createCipheriv('des-ede3-ecb', secret.repeat(3), null);
  return Buffer.concat([cipher.update(text, 'utf8'), cipher.final()]).toString('base64');
}

export function sealSecret(publicKey, secret) {
  const key = { key: publicKey, padding: constants.RSA_PKCS1_PADDING };
  return publicEncrypt(key, Buffer.from(secret)).toString('base64');
}

export class Client {
  url;
  publicKey;
  headers;

  /** `host` picks the deployment, as a page's origin does. */
  static async at(url, host = 'localhost') {
    const client = new Client();
    client.url = url;
    const { publicKey } = await (await fetch(`${url}/deployments.json`)).json();
    client.publicKey = createPublicKey(publicKey);
    client.headers = { Origin: `http://${host}`, Platform: 'Web' };
    return client;
  }

  static async signIn(url, phone, { host = 'localhost', password = PASSWORD } = {}) {
    const client = await Client.at(url, host);
    const token = await client.post('/api/login/password', { phone, password });
    return client.with({ Authorization: token });
  }

  get token() {
    return this.headers.Authorization;
  }

  with(headers) {
    return Object.assign(new Client(), this, { headers: { ...this.headers, ...headers } });
  }

  /** What goes over the wire, for tests that then spoil it. `json` is the body's own text. */
  seal(method, { query = {}, body, json = JSON.stringify(body) } = {}) {
    const secret = randomBytes(6).toString('base64');
    const key = sealSecret(this.publicKey, secret);
    const values = Object.values(query).map(String);
    const headers = { ...this.headers, Key: key, Sign: encrypt(secret, values.sort().join('')) };
    return json === undefined
      ? { method, headers }
      : {
          method,
          headers: { ...headers, 'Content-Type': 'application/json' },
          body: JSON.stringify({ data: encrypt(secret, json), key }),
        };
  }

  async send(path, request) {
    const response = await fetch(this.url + path, request);
    if (response.status !== 200) {
      throw new Error(`${path} answered HTTP ${response.status}: ${await response.text()}`);
    }
    return response.json();
  }

  /** Gives the whole answer, whatever its code. */
  call(method, path, options = {}) {
    const search = new URLSearchParams(options.query).toString();
    return this.send(search ? `${path}?${search}` : path, this.seal(method, options));
  }

  /** Gives the answer's data, and throws on a refusal. */
  async data(method, path, options) {
    const { code, message, data } = await this.call(method, path, options);
    if (code !== 200) {
      throw new Error(`${method} ${path} answered ${code}: ${message}`);
    }
    return data;
  }

  get(path, query = {}) {
    return this.data('GET', path, { query });
  }

  post(path, body = {}) {
    return this.data('POST', path, { body });
  }

  put(path, body) {
    return this.data('PUT', path, { body });
  }

  delete(path) {
    return this.data('DELETE', path, {});
  }

  /** Up to 500 rows of the resource at `api`. */
  async rows(api, query = {}) {
    return (await this.get(`${api}/list`, { perPage: 500, ...query })).list;
  }

  /** Changes some fields of a row, whatever its version now is. */
  async change(api, id, values) {
    const { version } = await this.get(`${api}/${id}`);
    return this.put(`${api}/${id}`, { version, ...values });
  }
}
