import { isIP } from 'node:net';
import { InvalidArgumentError, type Command, type Option } from 'commander';
import { PASSWORD_POLICIES } from '../../config/constants';
import { DEFAULT_SAFEGUARDS, LOG_LEVELS, type Safeguards } from '../../engine/server/safeguards';
import { setting, upTo } from './setting';

const MAX_RATE = 100_000_000;
const MAX_SECONDS = 86_400;

/** A range of /0 is refused: it would let every caller name their own address. */
function isAddressOrRange(text: string): boolean {
  const [, address = '', bits = '1'] = /^([^/]+)(?:\/([1-9]\d*))?$/.exec(text.trim()) ?? [];
  const version = isIP(address);
  return version !== 0 && Number(bits) <= (version === 4 ? 32 : 128);
}

function parseProxies(text: string): string {
  if (text && !text.split(',').every(isAddressOrRange)) {
    throw new InvalidArgumentError(
      'Give IP addresses or ranges such as 10.0.0.0/24, separated by commas.',
    );
  }
  return text;
}

function option(flags: string, description: string): Option {
  const made = setting(flags, description);
  return made.default(DEFAULT_SAFEGUARDS[made.attributeName() as keyof Safeguards]);
}

export function withSafeguards(command: Command): Command {
  const rate = upTo(MAX_RATE);
  const seconds = upTo(MAX_SECONDS);
  return [
    option('--password-policy <name>', 'for passwords and idle sessions').choices(
      PASSWORD_POLICIES,
    ),
    option('--log-level <level>', 'the least that is logged').choices(LOG_LEVELS),
    option('--trust-proxy <ranges>', "proxies whose word on a caller's address counts").argParser(
      parseProxies,
    ),
    option('--account-rate <calls>', 'a minute by one account').argParser(rate),
    option('--address-rate <calls>', 'a minute from one address, with no session').argParser(rate),
    option('--sign-in-rate <failures>', 'in 15 minutes from one address').argParser(rate),
    option('--request-timeout <seconds>', 'for a whole request to arrive').argParser(seconds),
    option('--stop-timeout <seconds>', 'that a stop waits for work under way').argParser(seconds),
  ].reduce((built, each) => built.addOption(each), command);
}
