// The options and trees that selectors read. Each holds only what is in the caller's scope.
import { eq } from 'drizzle-orm';
import {
  buildTree,
  CHONGQING,
  cityOf,
  groupedBy,
  MAX_PAGE_SIZE,
  PROVINCE_REGIONS,
  REGION_CODE,
  regionPath,
  type RegionNode,
} from '@/config';
import { allRegions, currentRegion, regionsUnder, regionTree } from '@/config/regions';
import { DICTIONARY_CALLS, type CampusOption } from '@/dental/dictionaries';
import { OPTION } from '@/engine/core/openapi/operations';
import { described, FLAG, ID, listOf, shape, TEXT } from '@/engine/core/openapi/schemas';
import { isId, parseField } from '@/engine/core/parse';
import { NOT_A_FLAG, NOT_A_REGION, NOT_AN_ID } from '@/engine/core/problems';
import type { RowOf } from '@/engine/core/resource';
import { CALLS, cleanQuery, type Option } from '@/engine/core/wire';
import { columnOf } from '@/engine/server/database';
import { lookup, read, readAll, toOption } from '@/engine/server/gateway';
import { endpoint, type Call, type Endpoint } from '@/engine/server/http/endpoint';
import { refuseProblems } from '@/engine/server/refusal';
import { campus } from '@/resources/campus';
import { department } from '@/resources/department';
import { hospital } from '@/resources/hospital';
import { ORGANISATION_CALLS, type DepartmentNode, type HospitalNode } from '../calls';

type Department = RowOf<typeof department>;

function optionalId({ query }: Call, name: string): number | undefined {
  const id = query[name] === undefined ? undefined : Number(query[name]);
  refuseProblems(id === undefined || isId(id) ? {} : { [name]: NOT_AN_ID });
  return id;
}

function oldestFirst<Item extends Option>(items: Item[]): Item[] {
  return items.sort((one, other) => one.id - other.id);
}

async function readDepartments(call: Call, hospitalId?: number): Promise<Department[]> {
  const where = hospitalId ? eq(columnOf(department, 'hospitalId'), hospitalId) : undefined;
  return oldestFirst(await readAll(call, department, where)).sort(
    (one, other) => one.order - other.order,
  );
}

async function campusOptions(call: Call): Promise<CampusOption[]> {
  return oldestFirst(await readAll(call, campus)).map((row) => ({
    ...toOption(row),
    hospitalId: row.hospitalId,
    hospitalName: String(row.names.hospitalId),
  }));
}

function flagIn({ query }: Call, name: string): boolean {
  const written = query[name] ?? 'false';
  refuseProblems(['true', 'false', '1', '0'].includes(written) ? {} : { [name]: NOT_A_FLAG });
  return written === 'true' || written === '1';
}

async function areaTree(call: Call): Promise<RegionNode[]> {
  const [all, country, retired] = ['all', 'country', 'retired'].map((name) => flagIn(call, name));
  const campusId = optionalId(call, 'hospitalCampusId');
  if (all || country) {
    return regionTree(country ? null : PROVINCE_REGIONS[call.deployment.province], retired);
  }
  return campusId
    ? regionTree(cityOf((await read(call, campus, campusId)).regionCode), retired)
    : regionTree(call.session.principal.viewer.territory, retired);
}

/** By code: the names of a region, of those above it and of those directly under it. */
export function areaNames(regionCode: string | undefined): Record<string, string> {
  refuseProblems(!regionCode || REGION_CODE.test(regionCode) ? {} : { regionCode: NOT_A_REGION });
  const path = regionCode ? regionPath(regionCode) : [];
  // The counties of 500200 are listed under the city.
  const parent = regionCode === CHONGQING.counties ? CHONGQING.city : regionCode;
  const codes = [...path, ...regionsUnder(parent || undefined).map(({ code }) => code)];
  return Object.fromEntries(
    codes.flatMap((code) => {
      const name = allRegions().get(currentRegion(code))?.name;
      return name ? [[code, name]] : [];
    }),
  );
}

/** By each code that was merged away: the code that it now stands for. */
export function areaMerges(): Record<string, string> {
  const merged = [...allRegions().values()].filter(({ mergedInto }) => mergedInto);
  return Object.fromEntries(merged.map(({ code }) => [code, currentRegion(code)]));
}

async function departmentTree(call: Call): Promise<DepartmentNode[]> {
  const rows = await readDepartments(call, optionalId(call, 'hospitalId'));
  return buildTree(rows, (row, children: DepartmentNode[]) => ({ ...toOption(row), children }));
}

async function hospitalTree(call: Call): Promise<HospitalNode[]> {
  const departmentsIn = groupedBy(await readDepartments(call), ({ campusId }) => campusId);
  const campuses = oldestFirst(await readAll(call, campus));
  const campusesIn = groupedBy(campuses, ({ hospitalId }) => hospitalId);
  return oldestFirst(await readAll(call, hospital)).map((row) => ({
    ...toOption(row),
    campusList: (campusesIn.get(row.id) ?? []).map((each) => ({
      ...toOption(each),
      defaultDepartmentId: each.defaultDepartmentId,
      departmentList: (departmentsIn.get(each.id) ?? []).map(toOption),
    })),
  }));
}

async function departmentOptions(call: Call): Promise<Option[]> {
  const campusId = optionalId(call, 'hospitalCampusId');
  const { name } = call.query;
  const { problem } = parseField({ ...department.fields.name, required: false }, name);
  refuseProblems(problem ? { name: problem } : {});
  const query = cleanQuery({ campusId, keyword: name, perPage: MAX_PAGE_SIZE });
  return (await lookup(call, department, query)).list;
}

export const organisationEndpoints: readonly Endpoint[] = [
  endpoint({
    path: DICTIONARY_CALLS.campusOptions,
    summary: ['院区选项', 'The campuses, as options'],
    access: { right: 'read', of: campus },
    answer: listOf(shape<CampusOption>('CampusOption')),
    handle: campusOptions,
  }),
  endpoint({
    path: CALLS.areaTree,
    summary: ['地区树', "The caller's regions, as a tree"],
    access: 'session',
    query: {
      hospitalCampusId: described(ID, "This campus's city instead"),
      all: described(FLAG, "The deployment's instead"),
      country: described(FLAG, "The whole country's instead"),
      retired: described(FLAG, 'Also the retired ones'),
    },
    answer: listOf(shape<RegionNode>('RegionNode')),
    handle: areaTree,
  }),
  endpoint({
    path: CALLS.areaNames,
    summary: [
      '地区及其上级、直属下级的名称',
      'By code, the names of a region, those above it and those under it',
    ],
    access: 'session',
    query: { regionCode: { ...TEXT, pattern: REGION_CODE.source } },
    answer: shape<Record<string, string>>('RegionNames'),
    handle: async ({ query }) => areaNames(query.regionCode),
  }),
  endpoint({
    path: ORGANISATION_CALLS.departmentTree,
    summary: ['科室树', 'The departments, as a tree'],
    access: { right: 'read', of: department },
    query: { hospitalId: ID },
    answer: listOf(shape<DepartmentNode>('DepartmentNode')),
    handle: departmentTree,
  }),
  endpoint({
    path: ORGANISATION_CALLS.hospitalTree,
    summary: ['医院及其院区、科室', 'The hospitals, with their campuses and departments'],
    access: { right: 'read', of: department },
    answer: listOf(shape<HospitalNode>('HospitalNode')),
    handle: hospitalTree,
  }),
  endpoint({
    path: ORGANISATION_CALLS.departmentOptions,
    summary: ['科室选项', 'The departments, as options'],
    access: { right: 'lookup', of: department },
    query: { hospitalCampusId: ID, name: described(TEXT, 'Contains') },
    answer: listOf(OPTION),
    handle: departmentOptions,
  }),
];
