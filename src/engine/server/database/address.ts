// `sslmode=prefer` and `allow`, which the driver takes for `verify-full`. Other modes are left to it.
import { OperatorError } from '../runtime/installation';

export interface Address {
  readonly connectionString: string;
  /** Whether TLS is tried first, if the other way is to be tried after it fails. */
  readonly tlsFirst?: boolean;
}

export function readAddress(url: string, environment: NodeJS.ProcessEnv = process.env): Address {
  if (/#.*@/.test(url)) {
    throw new OperatorError('In the database address, write each # of the password as %23.');
  }
  const query = new URLSearchParams(/\?(.*)/.exec(url)?.[1]);
  const saysTls = [...query.keys()].some((name) => name.startsWith('ssl'));
  const mode = saysTls ? query.getAll('sslmode').at(-1) : environment.PGSSLMODE;
  if (mode !== 'prefer' && mode !== 'allow') {
    return { connectionString: url };
  }
  // The last value of a parameter counts.
  const unverified = 'sslmode=no-verify&uselibpqcompat=false';
  return {
    connectionString: `${url}${url.includes('?') ? '&' : '?'}${unverified}`,
    tlsFirst: mode === 'prefer',
  };
}
