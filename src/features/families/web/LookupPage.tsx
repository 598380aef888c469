import { useId, useState, type ComponentProps, type ReactNode } from 'react';
import type { Label } from '@/config';
import { call } from '@/dataProvider/client';
import type { Report } from '@/dental/report';
import { mask } from '@/engine/core/formats';
import { plainIdCard } from '@/engine/core/formats';
import { parseField } from '@/engine/core/parse';
import { useCredentialForm, type BoundInput } from '@/engine/web/entry/useCredentialForm';
import { useSay } from '@/engine/web/i18n/say';
import { PROOF_FIELDS, REPORT_CALLS } from '../calls';
import { keyInAddress } from './addresses';
import { ParentFrame, ParentMessage, ParentReport } from './ParentFrame';

interface ProofInputProps
  extends BoundInput, Pick<ComponentProps<'input'>, 'inputMode' | 'required'> {
  readonly label: Label;
  readonly hint: Label;
}

function ProofInput({ label, hint, error, onChange, ...input }: ProofInputProps): ReactNode {
  const say = useSay();
  const id = useId();
  return (
    <div className="parent-input">
      <label htmlFor={id}>{say(label)}</label>
      <input
        {...input}
        id={id}
        autoComplete="off"
        aria-invalid={error !== undefined}
        aria-describedby={`${id}-hint`}
        onChange={({ target }) => onChange(target.value)}
      />
      <p id={`${id}-hint`} aria-live="polite">
        {error ?? say(hint)}
      </p>
    </div>
  );
}

/** The number in the address, and the field that it is sent as. */
interface ChildNumber {
  readonly kind: 'idCard' | 'documentNumber';
  readonly number: string;
}

function numberInAddress(): ChildNumber | undefined {
  const written = keyInAddress();
  // A mistyped ID number is named as such, and not taken for another document's.
  const kind = /^\d{16,}X?$/.test(plainIdCard(written)) ? 'idCard' : 'documentNumber';
  const { value } = parseField(PROOF_FIELDS[kind], written);
  return typeof value === 'string' ? { kind, number: value } : undefined;
}

interface ProofFormProps extends ChildNumber {
  readonly onFound: (reports: Report[]) => void;
}

/** Always asks for the phone's digits. Asking only when a phone is stored would reveal who is on record. */
function ProofForm({ kind, number, onFound }: ProofFormProps): ReactNode {
  const say = useSay();
  const [refusal, setRefusal] = useState<string>();
  const { busy, form, input } = useCredentialForm({
    empty: { name: '', phoneDigits: '' },
    check: ({ name, phoneDigits }) => ({
      name: parseField(PROOF_FIELDS.name, name).problem,
      phoneDigits: parseField(PROOF_FIELDS.phoneDigits, phoneDigits).problem && [
        '请输入 4 位数字',
        'Enter 4 digits',
      ],
    }),
    async send(proof) {
      setRefusal(undefined);
      try {
        const body = { ...proof, [kind]: number };
        onFound(await call<Report[]>('POST', REPORT_CALLS.byIdCard, { body, quiet: true }));
      } catch (error) {
        setRefusal((error as Error).message);
        throw error;
      }
    },
  });
  return (
    <form {...form} className="parent-card">
      <h1>{say(['查询孩子的口腔检查结果', "See your child's dental exam"])}</h1>
      <p className="parent-lead">
        {say(PROOF_FIELDS[kind].label)} {mask(number)}
      </p>
      <p>
        {say([
          '为保护孩子的隐私，请先核对两项信息。',
          "To keep your child's result private, please confirm two things.",
        ])}
      </p>
      <ProofInput
        {...input('name')}
        required
        label={PROOF_FIELDS.name.label}
        hint={['与学校名单上的一致', "As on the school's class list"]}
      />
      <ProofInput
        {...input('phoneDigits')}
        inputMode="numeric"
        label={PROOF_FIELDS.phoneDigits.label}
        hint={[
          '留给学校的电话；没有留过可不填',
          'The phone you gave the school. If none, leave it empty',
        ]}
      />
      {refusal && (
        <p className="parent-refusal" role="alert">
          {refusal}
        </p>
      )}
      <button type="submit" className="button filled" aria-disabled={busy}>
        {say(['查看结果', 'See the result'])}
      </button>
    </form>
  );
}

function Exams({ reports }: { readonly reports: readonly Report[] }): ReactNode {
  const say = useSay();
  const [chosen, setChosen] = useState(reports[0]);
  return (
    <>
      {reports.length > 1 && (
        <nav className="parent-exams" aria-label={say(['历次检查', 'Exams'])}>
          {reports.map((report, index) => (
            <button
              key={index}
              type="button"
              className={report === chosen ? 'button filled' : 'button'}
              aria-pressed={report === chosen}
              onClick={() => setChosen(report)}
            >
              {report.examDate} {report.modelTypeName}
            </button>
          ))}
        </nav>
      )}
      {chosen && <ParentReport report={chosen} />}
    </>
  );
}

function Lookup(child: ChildNumber): ReactNode {
  const [reports, setReports] = useState<Report[]>();
  return reports ? <Exams reports={reports} /> : <ProofForm {...child} onFound={setReports} />;
}

/** Every result of the child whose number is in the address. Nothing is kept past a reload. */
export function LookupPage(): ReactNode {
  const say = useSay();
  const child = numberInAddress();
  return (
    <ParentFrame>
      {child ? (
        <Lookup {...child} />
      ) : (
        <ParentMessage
          title={say(['无法查询', 'The result cannot be looked up'])}
          text={say([
            '网址中的身份证号或证件号码不正确。请核对后重试，或扫描结果通知单上的二维码。',
            'The ID or document number in this address is not valid. Check it, or scan the code on the result notice.',
          ])}
        />
      )}
    </ParentFrame>
  );
}
