// The one way to the rows of resources. Each call takes a principal, and applies its permissions
// and scope; each write validates, runs hooks and leaves an audit row, in one transaction.
export { record } from './audit';
export {
  demand,
  inTransaction,
  may,
  systemPrincipal,
  unrestricted,
  type Behaviour,
  type Context,
  type Extras,
  type Principal,
} from './context';
export { list, lookup, notFound, read, readAll, toOption } from './read';
export { remove } from './remove';
export { act, create, createMany, update } from './write';
