// What the case that stays in a merge takes from the one that is set aside.
import { pick } from '@/config';
import { isDeclined } from '@/dental/case';
import { birthDateInId, genderInId } from '@/dental/child';
import type { Values } from '@/engine/core/resource';
import { hasId } from '@/engine/server/database';
import { read, readAll, unrestricted, updateMany, type Context } from '@/engine/server/gateway';
import { Code, Refusal } from '@/engine/server/refusal';
import type { Case } from '@/features/visits/calls';
import { caseResource } from '@/resources/case';
import type { Plan } from './plan';

function detailsLacked(stays: Case, goes: Case): Values {
  const lacks = (name: keyof Case): boolean => stays[name] === null && goes[name] !== null;
  const idCard = lacks('idCard') && goes.idCard;
  return {
    ...(idCard && { idCard, gender: genderInId(idCard), birthDate: birthDateInId(idCard) }),
    ...(lacks('documentNumber') && pick(goes, 'documentType', 'documentNumber')),
    ...(lacks('guardianPhone') && pick(goes, 'guardianPhone')),
  };
}

function refusalLacked(stays: Case, going: readonly Case[]): Values {
  const declined = going.find(isDeclined);
  if (!declined || isDeclined(stays)) {
    return {};
  }
  const consent = stays.treatmentDate ? 'withdrawn' : declined.consent;
  return { consent, consentDate: declined.consentDate };
}

/**
 * Call it once the dropped cases are gone, which frees their numbers. A case beyond the admin's
 * scope stays as it is, so it cannot take a refusal. Gives whether any case changed.
 */
export async function inherit(
  context: Context,
  { contests, cases }: Plan,
  dropped: readonly number[],
): Promise<boolean> {
  const system = unrestricted(context);
  let changed = false;
  for (const [one, other] of contests) {
    const [stays, goes] = dropped.includes(one.id) ? [other, one] : [one, other];
    // An earlier round's details may have passed to it by now.
    const before = await read(system, caseResource, stays.id);
    const revisits = cases.filter(
      ({ id, firstCaseId }) => firstCaseId === goes.id && dropped.includes(id),
    );
    const refusal = refusalLacked(before, [goes, ...revisits]);
    const given = { ...detailsLacked(before, goes), ...refusal };
    const [own] = await readAll(context, caseResource, hasId(caseResource, [stays.id]));
    if (!own && refusal.consent) {
      throw new Refusal(Code.conflict, [
        '要去掉的个案记有家长不同意或已撤回，而保留的个案不在您的管理范围内，合并会丢失这一记录。请联系上级管理员合并',
        "The case that would go holds a guardian's refusal, and the one that stays is outside your scope, so the refusal would be lost. Ask a higher admin to merge them",
      ]);
    }
    if (own && Object.keys(given).length > 0) {
      await updateMany(system, caseResource, [{ before, given }]);
      changed = true;
    }
  }
  return changed;
}
