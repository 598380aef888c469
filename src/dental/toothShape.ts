// Whether a value has the shape of a tooth's record, before any rule is applied to it.
import { choiceOf } from '../config/enumerations';
import { isPlainObject } from '../engine/core/parse';
import { declineReasons, retentions, SURFACES, type Tooth } from './teeth';

type Shape = Readonly<Record<string, (value: unknown) => boolean>>;

function fits(shape: Shape, value: unknown): boolean {
  return (
    isPlainObject(value) &&
    Object.entries(value).every(
      ([key, item]) => Object.hasOwn(shape, key) && (item === undefined || shape[key]?.(item)),
    )
  );
}

const isFlag = (value: unknown): boolean => typeof value === 'boolean';

const SURFACE: Shape = {
  sealed: isFlag,
  retention: (value) => choiceOf(retentions, value) !== undefined,
};

const ALL_SURFACES: Shape = Object.fromEntries(
  SURFACES.map((name) => [name, (value: unknown) => fits(SURFACE, value)]),
);

const TOOTH: Shape = {
  ...SURFACE,
  code: (value) => typeof value === 'string',
  indicated: isFlag,
  resealed: isFlag,
  reason: (value) => choiceOf(declineReasons, value) !== undefined,
  surfaces: (value) => fits(ALL_SURFACES, value),
};

export function isTooth(value: unknown): value is Tooth {
  return fits(TOOTH, value);
}
