// The one way to the rows of resources. Each call takes a principal, and applies its permissions
// and scope; each write validates, runs hooks and leaves an audit row, in one transaction.
export { act, actOn, findAndAct } from './act';
export { record, WHOLE_LIST } from './audit';
export {
  demand,
  eachChange,
  inTransaction,
  may,
  runWrite,
  systemPrincipal,
  unrestricted,
  type Behaviour,
  type Completion,
  type Context,
  type Extras,
  type Principal,
  type RowChange,
  type SplitIntoParts,
  type UserPrincipal,
} from './context';
export { addMany, create, createMany, draftRows, planAdditions, storeDrafts } from './create';
export { loadNamer, type Namer } from './duplicates';
export { list, lookup } from './list';
export {
  inPlannedTransaction,
  insertLater,
  later,
  needTransaction,
  savingStage,
  type Plan,
  type Write,
} from './planned';
export {
  lockRows,
  readMany,
  lockFields,
  notFound,
  read,
  readAll,
  readEach,
  readLocked,
  show,
  toOption,
} from './read';
export { remove, removeAsked, removeMany } from './remove';
export { readableScope } from './scope';
export {
  assign,
  assignEach,
  planUpdates,
  revisionsFor,
  storePrepared,
  storeRevisions,
  update,
  updateMany,
} from './update';
