import type { ReactNode } from 'react';
import { call } from '@/dataProvider/client';
import { DEVICE_HEADER } from '@/engine/core/wire';
import { newRequestId } from '@/engine/web/api/ApiError';
import { useSay } from '@/engine/web/i18n/say';
import { keyInAddress } from '@/features/families/web';
import { CONSENT_CALLS, type Answer, type Claim, type Invitation, type Received } from '../calls';
import { AnswerForm } from './AnswerForm';
import { Opened, ownPath } from './Opened';
import { receiptPath, rememberedReceipts, rememberReceipt, type Remembered } from './receipts';

/** So that this phone's limit is not spent by another on the same network. */
const OWN_KEY = { [DEVICE_HEADER]: newRequestId() };

function ofThisClass(): Remembered[] {
  return rememberedReceipts().filter(({ code }) => code === keyInAddress());
}

async function send(answer: Answer, claim: Claim): Promise<void> {
  const [name, guardianName] = [claim.name.trim(), claim.guardianName.trim()];
  const earlier = ofThisClass().find(
    (one) => one.name === name && one.guardianName === guardianName,
  );
  const body = { ...claim, ...answer, previous: earlier?.token };
  const path = ownPath(CONSENT_CALLS.guardian);
  const { token } = await call<Received>('POST', path, { body, headers: OWN_KEY, quiet: true });
  rememberReceipt(token, { code: keyInAddress(), token, name, guardianName });
  location.replace(receiptPath(token));
}

/** It needs no call, so the class's code leads to the result after it has ended or been revoked. */
function OwnLinks(): ReactNode {
  const say = useSay();
  const own = ofThisClass();
  return (
    own.length > 0 && (
      <section className="parent-card consent">
        <h2>{say(['您已提交的回执', 'You have answered'])}</h2>
        {own.map(({ token, name, guardianName }) => (
          <a key={token} className="button filled" href={receiptPath(token)}>
            {say([
              `查看${name}的结果和回执（${guardianName}）`,
              `Result and answer for ${name} (${guardianName})`,
            ])}
          </a>
        ))}
      </section>
    )
  );
}

/** What a class's QR code opens. */
export function ConsentPage(): ReactNode {
  const say = useSay();
  return (
    <Opened<Invitation> path={CONSENT_CALLS.guardian} above={<OwnLinks />}>
      {({ place, className, returnBy, letter }, _replace, reload) => (
        <>
          <div className="parent-card consent">
            <h1>{say(['知情同意回执', 'Consent slip'])}</h1>
            <p>
              {place} · {className}
              <br />
              {returnBy && say([`请在 ${returnBy} 前提交`, `Please answer by ${returnBy}`])}
            </p>
          </div>
          <AnswerForm letter={letter} asksClaim onSend={send} onOutdated={reload} />
        </>
      )}
    </Opened>
  );
}
