// Loaded into a server before its own code. While the file that FAILING_DISK names exists, it makes
// one kind of disk call fail for the files under one folder. Nothing is ever filled up.
const fs = require('node:fs');

const CALLS = { write: ['write', 'writev'], fsync: ['fsync'] };
const CODES = { write: 'ENOSPC', fsync: 'EIO' };

function faultOf(kind, descriptor) {
  let order;
  try {
    order = JSON.parse(fs.readFileSync(process.env.FAILING_DISK, 'utf8'));
  } catch {
    return undefined;
  }
  const path = fs.readlinkSync(`/proc/self/fd/${descriptor}`);
  return order.kind === kind && path.startsWith(order.folder)
    ? Object.assign(new Error(`${CODES[kind]}: injected, ${kind}`), {
        code: CODES[kind],
        syscall: kind,
      })
    : undefined;
}

for (const [kind, names] of Object.entries(CALLS)) {
  for (const name of names) {
    const [later, now] = [fs[name], fs[`${name}Sync`]];
    fs[name] = (descriptor, ...rest) => {
      const fault = faultOf(kind, descriptor);
      return fault ? process.nextTick(rest.at(-1), fault) : later(descriptor, ...rest);
    };
    fs[`${name}Sync`] = (descriptor, ...rest) => {
      const fault = faultOf(kind, descriptor);
      if (fault) {
        throw fault;
      }
      return now(descriptor, ...rest);
    };
  }
}
