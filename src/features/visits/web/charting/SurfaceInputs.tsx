import type { ReactNode } from 'react';
import { surfaceName } from '../../../../dental/describe';
import { retentions, type Retention, type SurfaceName } from '../../../../dental/teeth';
import type { Mouth } from './commands';
import { ChoiceInput } from './inputs';

interface Props {
  readonly chair: Mouth;
  readonly names: readonly SurfaceName[];
  readonly onChange: (retention: Retention, name: SurfaceName) => void;
}

/** The retention on each of the chosen tooth's surfaces. */
export function SurfaceInputs({ chair: { values, cursor }, names, onChange }: Props): ReactNode {
  return (
    <div className="exam-inputs">
      {names.map((name) => (
        <ChoiceInput
          key={name}
          label={surfaceName(cursor, name)}
          choices={retentions}
          value={values.teeth?.[cursor]?.surfaces?.[name]?.retention ?? null}
          onChange={(found) => found && onChange(found, name)}
        />
      ))}
    </div>
  );
}
