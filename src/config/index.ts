// All but the server's own: `regions`, `shippedRegions` and `deployments`.
export * from './calendar';
export * from './collections';
export * from './constants';
export * from './deployment';
export * from './enumerations';
export * from './files';
export * from './label';
export * from './menu';
export * from './outlines';
export * from './regionCode';
export * from './richText';
export * from './roles';
export * from './tags';
export * from './text';
