import { and, inArray, or, sql, type SQL } from 'drizzle-orm';
import { Role } from '../../access/roles';
import { WARNING_KINDS, WARNINGS } from '../../dental/warnings';
import { model } from '../../resources/model';
import { quota } from '../../resources/quota';
import { warning } from '../../resources/warning';
import { columnOf, tableOf } from '../database/tables';
import { scopeOf, type Principal } from '../gateway';

/** The warnings that are a user's to handle: of their role's kinds, on a model or quota they see. */
export function responsibilityOf(principal: Principal): SQL | undefined {
  const role = principal.viewer?.role ?? Role.superAdmin;
  if (role === Role.superAdmin) {
    return scopeOf(warning, principal);
  }
  const kinds = WARNING_KINDS.filter((kind) => WARNINGS[kind].responsible.includes(role));
  const subjects = [model, quota].map(
    (subject) =>
      sql`${columnOf(warning, `${subject.name}Id`)} in (select ${columnOf(subject, 'id')} from ${tableOf(subject)} where ${scopeOf(subject, principal)})`,
  );
  return and(inArray(columnOf(warning, 'kind'), kinds), or(...subjects));
}
