import type { ReactElement } from 'react';
import type { ChoiceField } from '../../core/fields';
import { useSay } from '../i18n/say';
import { Swatch } from '../widgets/Swatch';
import { choice } from './choice';
import { asText, type Cell, type Renderer } from './renderer';

function ColourName(cell: Cell<ChoiceField>): ReactElement {
  const say = useSay();
  return (
    <>
      <Swatch colour={asText(cell.value)} />
      {choice.text(cell, say)}
    </>
  );
}

export const colour: Renderer<ChoiceField> = { ...choice, Display: ColourName };
