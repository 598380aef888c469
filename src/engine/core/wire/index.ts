// The wire contract.
export * from './answer';
export * from './calls';
export * from './envelope';
export * from './files';
export * from './import';
export * from './logs';
export * from './upkeep';
