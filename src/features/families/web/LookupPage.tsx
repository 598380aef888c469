import { useState, type ReactNode } from 'react';
import { labelOf, roundChoices, type Label } from '@/config';
import { call } from '@/dataProvider/client';
import { mask, plainIdCard } from '@/engine/core/formats';
import { parseField } from '@/engine/core/parse';
import { useCredentialForm } from '@/engine/web/entry/useCredentialForm';
import { useSay } from '@/engine/web/i18n/say';
import { PROOF_FIELDS, REPORT_CALLS, type FoundReport, type ReportKey } from '../calls';
import { keyInAddress, PARENT_PAGES } from './addresses';
import { ParentFrame, ParentMessage, ParentReport, type ReportPageProps } from './ParentFrame';
import { ParentInput } from './ParentInput';

type NumberKind = 'idCard' | 'documentNumber';

/** A mistyped ID number is named as such, and not taken for another document's. */
function kindOf(written: string): NumberKind {
  return /^\d{16,}X?$/.test(plainIdCard(written)) ? 'idCard' : 'documentNumber';
}

function numberProblem(written: string): Label | undefined {
  return parseField({ ...PROOF_FIELDS[kindOf(written)], required: true }, written).problem;
}

interface LookupProps {
  /** The child's number, if the address has it. Otherwise the form asks. */
  readonly given?: string;
}

interface Found {
  readonly reports: readonly FoundReport[];
  readonly proof: ReportKey;
}

interface ProofFormProps extends LookupProps {
  readonly onFound: (found: Found) => void;
}

/** Always asks for the phone's digits. Asking only when a phone is stored would reveal who is on record. */
function ProofForm({ given, onFound }: ProofFormProps): ReactNode {
  const say = useSay();
  const [refusal, setRefusal] = useState<string>();
  const { busy, form, input } = useCredentialForm({
    empty: { number: given ?? '', name: '', phoneDigits: '' },
    check: ({ number, name, phoneDigits }) => ({
      number: numberProblem(number),
      name: parseField(PROOF_FIELDS.name, name).problem,
      phoneDigits: parseField(PROOF_FIELDS.phoneDigits, phoneDigits).problem && [
        '请输入 4 位数字',
        'Enter 4 digits',
      ],
    }),
    async send({ number, ...proof }) {
      setRefusal(undefined);
      try {
        const body = { ...proof, [kindOf(number)]: number };
        const reports = await call<FoundReport[]>('POST', REPORT_CALLS.byIdCard, {
          body,
          quiet: true,
        });
        onFound({ reports, proof: body });
      } catch (error) {
        setRefusal((error as Error).message);
        throw error;
      }
    },
  });
  return (
    <form {...form} className="parent-card">
      <h1>{say(['查询孩子的口腔检查结果', "See your child's dental exam"])}</h1>
      {given && (
        <p className="parent-lead">
          {say(PROOF_FIELDS[kindOf(given)].label)} {mask(given.toUpperCase())}
        </p>
      )}
      <p>
        {say([
          '为保护孩子的隐私，请先核对以下信息。',
          "To keep your child's result private, please confirm these details.",
        ])}
      </p>
      {!given && (
        <ParentInput
          {...input('number')}
          required
          label={['孩子的身份证号', "Child's ID number"]}
          hint={[
            '没有身份证的，填交给学校的其他证件号码。用手机签过回执的，再扫班级二维码也能看到结果',
            "Or the number of the document that the school has. If you signed on this phone, the class's code leads to the result too",
          ]}
        />
      )}
      <ParentInput
        {...input('name')}
        required
        label={PROOF_FIELDS.name.label}
        hint={['与学校名单上的一致', "As on the school's class list"]}
      />
      <ParentInput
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

function Exams({ reports, proof, ...parts }: Found & ReportPageProps): ReactNode {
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
              {report.examDate} {report.modelTypeName} {say(labelOf(roundChoices, report.yearType))}
            </button>
          ))}
        </nav>
      )}
      {chosen && (
        <ParentReport
          key={chosen.caseId}
          {...parts}
          report={chosen}
          reportKey={{ ...proof, caseId: chosen.caseId }}
        />
      )}
    </>
  );
}

function Lookup({ given, ...parts }: LookupProps & ReportPageProps): ReactNode {
  const [found, setFound] = useState<Found>();
  return found ? <Exams {...found} {...parts} /> : <ProofForm given={given} onFound={setFound} />;
}

/** Every result of one child. Nothing is kept past a reload. */
export function LookupPage(parts: ReportPageProps): ReactNode {
  const say = useSay();
  const key = keyInAddress();
  const given = PARENT_PAGES.lookup.endsWith(`/${key}`) ? undefined : key;
  return (
    <ParentFrame>
      {given && numberProblem(given) ? (
        <ParentMessage
          title={say(['无法查询', 'The result cannot be looked up'])}
          text={say([
            '网址中的身份证号或证件号码不正确。请核对后重试，或扫描结果通知单上的二维码。',
            'The ID or document number in this address is not valid. Check it, or scan the code on the result notice.',
          ])}
        >
          <a className="button filled" href={PARENT_PAGES.lookup}>
            {say(['输入号码查询', 'Type the number'])}
          </a>
        </ParentMessage>
      ) : (
        <Lookup given={given} {...parts} />
      )}
    </ParentFrame>
  );
}
