import { buildReport, type Report } from '../../../dental/report';
import { read, readAll, unrestricted, type Context } from '../../../engine/server/gateway';
import { hospital } from '../../../resources/hospital';
import { modelType } from '../../../resources/modelType';
import { pathogen } from '../../../resources/pathogen';
import type { Case } from '../../visits/calls';

/** Makes the report of any case of one model. */
export async function reporterFor(
  context: Context,
  { modelTypeId, hospitalId }: Pick<Case, 'modelTypeId' | 'hospitalId'>,
): Promise<(row: Case) => Report> {
  const own = unrestricted(context);
  const { aftercare, revisitMonths } = await read(own, modelType, modelTypeId);
  const { telephone: hospitalTelephone } = await read(own, hospital, hospitalId);
  const pathogens = await readAll(own, pathogen);
  return (row) => buildReport(row, { aftercare, revisitMonths, hospitalTelephone, pathogens });
}

export async function reportFor(context: Context, row: Case): Promise<Report> {
  return (await reporterFor(context, row))(row);
}
