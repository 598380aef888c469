// What queries are written with.
export * from './collation';
export * from './columns';
export * from './connection';
export * from './search';
export * from './statements';
export * from './systemTables';
export * from './tables';
