import type { ReactNode } from 'react';

const EYE =
  'M2.5 12S6 5.5 12 5.5s9.5 6.5 9.5 6.5-3.5 6.5-9.5 6.5S2.5 12 2.5 12Zm6.7 0a2.8 2.8 0 1 0 5.6 0 2.8 2.8 0 0 0-5.6 0';

const PATHS = {
  phone: 'M8 3h8a2 2 0 0 1 2 2v14a2 2 0 0 1-2 2H8a2 2 0 0 1-2-2V5a2 2 0 0 1 2-2Zm3 14.5h2',
  lock: 'M7 10h10a2 2 0 0 1 2 2v7a2 2 0 0 1-2 2H7a2 2 0 0 1-2-2v-7a2 2 0 0 1 2-2Zm1 0V7a4 4 0 0 1 8 0v3m-4 4.5v2',
  eye: EYE,
  eyeShut: `${EYE}M4 20 20 4`,
  globe: 'M3 12a9 9 0 1 0 18 0 9 9 0 0 0-18 0h18m-9-9c-5 5-5 13 0 18 5-5 5-13 0-18',
};

export type LineIconName = keyof typeof PATHS;

export function LineIcon({ name }: { readonly name: LineIconName }): ReactNode {
  return (
    <svg className="line-icon" viewBox="0 0 24 24" aria-hidden>
      <path d={PATHS[name]} />
    </svg>
  );
}
