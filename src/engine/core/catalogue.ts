import type { Resource } from './resource';

export interface Catalogue {
  readonly all: readonly Resource[];
  /** All but the logs. */
  readonly records: readonly Resource[];
  /** Throws for an unknown name: the manifest check has made sure that no reference has one. */
  readonly named: (name: string) => Resource;
}

export function catalogueOf(all: readonly Resource[]): Catalogue {
  const byName = new Map(all.map((resource) => [resource.name, resource]));
  return {
    all,
    records: all.filter(({ log }) => !log),
    named(name: string): Resource {
      const resource = byName.get(name);
      if (!resource) {
        throw new Error(`No resource is named "${name}".`);
      }
      return resource;
    },
  };
}
