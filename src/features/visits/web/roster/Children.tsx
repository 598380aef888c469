import Alert from '@mui/material/Alert';
import Button from '@mui/material/Button';
import { useState, type ReactElement } from 'react';
import { genders, labelOf, type Tone } from '../../../../config/enumerations';
import type { Label } from '../../../../config/label';
import { classLabel } from '../../../../dental/child';
import { mask } from '../../../../engine/core/personal';
import { useSay } from '../../../../engine/web/i18n/say';
import { PagedTable, PLACE_COLUMNS } from '../../../../engine/web/import/PagedTable';
import { ToneChip } from '../../../../engine/web/kinds/ToneChip';
import { childFields } from '../../../../resources/case';
import type { Outcome, RosterResult } from '../../calls';

export const OUTCOMES: Readonly<Record<Outcome, { label: Label; tone: Tone }>> = {
  added: { label: ['新增', 'New'], tone: 'success' },
  moved: { label: ['从其他模型转入', 'Moved from another model'], tone: 'info' },
  present: { label: ['已在名单中', 'Already here'], tone: 'neutral' },
};

function maskedOrDash(text: string | null): string {
  return text ? mask(text) : '–';
}

/** The children that a file gives, and what becomes of each. */
export function Children({ result }: { readonly result: RosterResult }): ReactElement {
  const say = useSay();
  const [warnedOnly, setWarnedOnly] = useState(false);
  const warned = result.children.filter(({ outOfAge }) => outOfAge);
  return (
    <PagedTable
      title={['名单预览', 'Roster preview']}
      items={warnedOnly && warned.length > 0 ? warned : result.children}
      columns={[
        ...PLACE_COLUMNS,
        [childFields.name.label, ({ name }) => name],
        [childFields.gender.label, ({ gender }) => say(labelOf(genders, gender))],
        [childFields.birthDate.label, ({ birthDate }) => birthDate],
        [childFields.idCard.label, ({ idCard }) => maskedOrDash(idCard)],
        [
          childFields.className.label,
          ({ grade, className }) => say(classLabel(result.schoolType, grade, className)),
        ],
        [childFields.guardianPhone.label, ({ guardianPhone }) => maskedOrDash(guardianPhone)],
        [
          ['结果', 'Outcome'],
          ({ outcome, outOfAge }) => (
            <>
              <ToneChip tone={OUTCOMES[outcome].tone}>{say(OUTCOMES[outcome].label)}</ToneChip>
              {outOfAge && <ToneChip tone="warning">{say(['年龄不符', 'Out of age'])}</ToneChip>}
            </>
          ),
        ],
      ]}
    >
      {warned.length > 0 && (
        <Alert
          role="note"
          severity="warning"
          sx={{ mb: 1 }}
          action={
            <Button
              color="inherit"
              size="small"
              onClick={() => setWarnedOnly(!warnedOnly)}
              sx={{ whiteSpace: 'nowrap' }}
            >
              {say(warnedOnly ? ['显示全部', 'Show all'] : ['只看这些', 'Show only these'])}
            </Button>
          }
        >
          {say([
            `${warned.length} 名儿童不在本项目的年龄范围内。请核对出生日期；他们仍会导入。`,
            `Children outside the programme's ages: ${warned.length}. Check their birth dates; they are still imported.`,
          ])}
        </Alert>
      )}
    </PagedTable>
  );
}
