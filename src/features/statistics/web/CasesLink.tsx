import { Link } from '@mui/material';
import { lazy, Suspense, useState, type ReactElement } from 'react';
import type { CountName } from '@/dental/counts';

const CasesDialog = lazy(async () => ({ default: (await import('./CasesDialog')).CasesDialog }));

interface CasesLinkProps {
  readonly model: {
    readonly id: number;
    readonly name: string;
    readonly modelTypeId: number;
    readonly yearType: number;
  };
  readonly count: CountName;
  readonly children: string;
}

/** A link, usable on any page, that opens the cases behind one of a model's counts. */
export function CasesLink({ model, count, children }: CasesLinkProps): ReactElement {
  const [open, setOpen] = useState(false);
  const { id: modelId, name, modelTypeId, yearType } = model;
  return (
    <>
      <Link
        component="button"
        onClick={() => setOpen(true)}
        sx={{ font: 'inherit', textAlign: 'left' }}
      >
        {children}
      </Link>
      <Suspense>
        {open && (
          <CasesDialog
            title={[name, name]}
            filter={{ modelTypeId, modelId }}
            count={count}
            rounds={[yearType]}
            onClose={() => setOpen(false)}
          />
        )}
      </Suspense>
    </>
  );
}
