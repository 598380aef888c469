// The form by which a guardian takes something. It asks for their phone unless this browser knows it.
import { useEffect, useState, type ReactNode } from 'react';
import type { Label } from '@/config';
import { plainTelephone } from '@/engine/core/formats';
import { Code } from '@/engine/core/wire';
import type { ApiError } from '@/engine/web/api/ApiError';
import { useCredentialForm } from '@/engine/web/entry/useCredentialForm';
import { useSay } from '@/engine/web/i18n/say';
import { ParentInput } from '@/features/families/web';
import { CLINIC_CALLS, CLINIC_PAGES, type Clinic, type Holdings } from '../../calls';
import { filled, rememberToken, send, tokenAt, useFetched } from './guardianCalls';
import { Refused } from './parts';

const RESEND_SECONDS = 60;

function phoneProblem(phone: string): Label | undefined {
  const isPhone = /^1\d{10}$/.test(plainTelephone(phone));
  return isPhone ? undefined : ['请输入 11 位手机号', 'Enter a mobile number of 11 digits'];
}

interface CodeProps {
  readonly clinicId: number;
  readonly phone: string;
}

function CodeButton({ clinicId, phone }: CodeProps): ReactNode {
  const say = useSay();
  const [seconds, setSeconds] = useState(0);
  const [refusal, setRefusal] = useState<string>();
  useEffect(() => {
    const timer = setTimeout(() => setSeconds(Math.max(seconds - 1, 0)), 1000);
    return () => clearTimeout(timer);
  }, [seconds]);
  function ask(): void {
    const problem = phoneProblem(phone);
    setRefusal(problem && say(problem));
    if (!problem) {
      setSeconds(RESEND_SECONDS);
      send('POST', CLINIC_CALLS.code, { id: clinicId }, { phone }).catch((error: Error) => {
        setSeconds(0);
        setRefusal(error.message);
      });
    }
  }
  return (
    <>
      <button type="button" className="button" disabled={seconds > 0} onClick={ask}>
        {seconds > 0
          ? say([`${seconds}秒后可重新获取`, `Ask again in ${seconds} s`])
          : say(['获取验证码', 'Send me a code'])}
      </button>
      <Refused text={refusal} />
    </>
  );
}

interface Props {
  readonly clinic: Clinic;
  readonly submit: Label;
  readonly asksName?: boolean;
  /** What the guardian has still to choose above the form. */
  readonly missing?: Label;
  /** Without it, the form only signs in. */
  readonly take?: (token: string, name: string) => Promise<unknown>;
}

/** It ends on the guardian's own page. */
export function TakeForm({ clinic, submit, asksName, missing, take }: Props): ReactNode {
  const say = useSay();
  const { id, provesPhones } = clinic;
  const [token, setToken] = useState(tokenAt(id));
  const { data, error } = useFetched<Holdings>(token && filled(CLINIC_CALLS.holdings, { token }));
  const isKnown = token !== undefined && !data?.mustProve && error?.status !== Code.notFound;
  const [refusal, setRefusal] = useState<string>();
  const [wasEarly, setEarly] = useState(false);
  const { busy, form, input } = useCredentialForm({
    empty: { name: '', phone: '', code: '' },
    check: ({ name, phone, code }) => ({
      name: name.trim() ? undefined : ['请输入孩子姓名', "Enter the child's name"],
      phone: phoneProblem(phone),
      code: /^\d{6}$/.test(code.trim()) ? undefined : ['请输入 6 位验证码', 'Enter the 6 digits'],
    }),
    async send({ name, ...proof }) {
      setRefusal(undefined);
      setEarly(missing !== undefined);
      if (missing) {
        throw new Error('Something is still to be chosen.');
      }
      try {
        const own = isKnown
          ? token
          : await send<string>('POST', CLINIC_CALLS.signIn, { id }, proof);
        // Kept at once, since the code is spent even if the place has just gone.
        rememberToken(id, own);
        setToken(own);
        await take?.(own, name);
        location.replace(filled(CLINIC_PAGES.mine, { token: own }));
      } catch (failure) {
        const {
          body: { errors = {} },
          message,
        } = failure as ApiError;
        // A problem with an input shows under that input.
        setRefusal((errors.name ?? errors.phone ?? errors.code) ? undefined : message);
        throw failure;
      }
    },
  });
  return (
    <form {...form} className="parent-card clinic-form">
      {asksName && (
        <ParentInput
          {...input('name')}
          required
          label={['孩子姓名', "Child's name"]}
          hint={['到院时前台按此核对', 'Reception will ask for it']}
        />
      )}
      {isKnown ? (
        <div className="clinic-line">
          <span>{say([`手机号 ${data?.phone ?? '…'}`, `Phone: ${data?.phone ?? '…'}`])}</span>
          <button type="button" className="button" onClick={() => setToken(undefined)}>
            {say(['换个号码', 'Use another'])}
          </button>
        </div>
      ) : (
        <ParentInput
          {...input('phone')}
          required
          type="tel"
          label={['家长手机号', "Guardian's phone"]}
          hint={['诊所用它与您联系', 'The clinic uses it to reach you']}
        />
      )}
      {!isKnown && provesPhones && (
        <>
          <CodeButton clinicId={id} phone={input('phone').value} />
          <ParentInput
            {...input('code')}
            required
            inputMode="numeric"
            label={['验证码', 'Code']}
            hint={[
              '短信中的 6 位数字，10 分钟内有效',
              'The 6 digits in the SMS, valid for 10 minutes',
            ]}
          />
        </>
      )}
      <Refused text={wasEarly && missing ? say(missing) : refusal} />
      <button type="submit" className="button filled" aria-disabled={busy}>
        {say(submit)}
      </button>
    </form>
  );
}
