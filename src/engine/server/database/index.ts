// What queries are written with.
export * from './columns';
export * from './connection';
export * from './statements';
export * from './systemTables';
export * from './tables';
