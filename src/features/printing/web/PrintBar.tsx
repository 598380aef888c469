import PrintOutlined from '@mui/icons-material/PrintOutlined';
import { Button } from '@mui/material';
import type { ReactElement } from 'react';
import { useLocation, useNavigate } from 'react-admin';
import { verbatim, type Label } from '@/config';
import { useSay } from '@/engine/web/i18n/say';
import { PrivateAddressWarning } from '@/features/families/web';
import type { Case } from '@/features/visits/calls';
import { groupByClass, selectCases, type PaperProps } from './Paper';
import { PAPER_NAMES, PAPERS, printPath, type PaperName } from './papers';

interface PrintBarProps extends PaperProps {
  readonly paper: PaperName;
  readonly mayBeBlank: boolean;
  /** False while the sheets below still show the previous choice. */
  readonly drawn: boolean;
}

function selectionLabel([only, ...others]: readonly Case[]): Label {
  return only && others.length === 0 ? verbatim(only.name) : ['所选儿童', 'The chosen children'];
}

interface ButtonProps {
  readonly count: number;
  readonly drawn?: boolean;
}

export function PrintButton({ count, drawn = true }: ButtonProps): ReactElement {
  const say = useSay();
  return (
    <>
      <span>
        {say([
          `共 ${count} 人 · 请用 A4 纸单面打印`,
          `Children: ${count} · Print on A4, one side only`,
        ])}
      </span>
      <Button
        variant="contained"
        startIcon={<PrintOutlined />}
        disabled={count === 0 || !drawn}
        onClick={() => print()}
      >
        {say(['打印', 'Print'])}
      </Button>
    </>
  );
}

/** Picks the paper and the class, by changing the address. It is not printed. */
export function PrintBar(props: PrintBarProps): ReactElement {
  const { sheet, cases, blank, paper, mayBeBlank, drawn } = props;
  const say = useSay();
  const navigate = useNavigate();
  const address = new URLSearchParams(useLocation().search);
  address.delete('blank');
  const query = address.toString();
  const choices = [
    { query: '', label: ['全部班级', 'Every class'] as Label },
    ...groupByClass(sheet.cases),
  ];
  if (!choices.some((choice) => choice.query === query)) {
    choices.push({ query, label: selectionLabel(selectCases(address, sheet.cases)) });
  }
  const go = (change: { paper?: string; query?: string; blank?: boolean }): void => {
    const next = { paper, query, blank, ...change };
    const search = [next.query, next.blank && 'blank=true'].filter(Boolean).join('&');
    navigate({ pathname: printPath(next.paper, sheet.model.id), search }, { replace: true });
  };
  return (
    <div className="print-bar">
      <select
        aria-label={say(['单据', 'Paper'])}
        value={paper}
        onChange={({ target }) => go({ paper: target.value })}
      >
        {PAPER_NAMES.map((name) => (
          <option key={name} value={name}>
            {say(PAPERS[name])}
          </option>
        ))}
      </select>
      <select
        aria-label={say(['班级', 'Class'])}
        value={query}
        onChange={({ target }) => go({ query: target.value })}
      >
        {choices.map((choice) => (
          <option key={choice.query} value={choice.query}>
            {say(choice.label)}
          </option>
        ))}
      </select>
      {mayBeBlank && (
        <label>
          <input
            type="checkbox"
            checked={blank}
            onChange={({ target }) => go({ blank: target.checked })}
          />
          {say(['空白表', 'Blank'])}
        </label>
      )}
      <PrintButton count={cases.length} drawn={drawn} />
      {['p1', 'p3', 'p5', 'p6'].includes(paper) && <PrivateAddressWarning />}
    </div>
  );
}
