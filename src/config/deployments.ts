import type { Deployment, Province } from './deployment';
import { labelOf, provinces } from './enumerations';
import type { Label } from './label';
import { everyone, Role } from './roles';

function site(name: string, province: Province, appName: Label, title: Label): Deployment {
  const gov = province !== 'business';
  return {
    name,
    hosts: [`${name}.localhost`],
    province,
    gov,
    separateSupervision: false,
    buccal: false,
    appName,
    title,
    loginTitle: title,
    copyright: [`© ${title[0]}`, `© ${title[1]}`],
    filing: '',
    upload: gov ? 'hash' : 'token',
    signOrder: 'value',
    extraTags: {
      通知管理: everyone,
      staff_push: [Role.areaAdmin],
      ...(!gov && { service: [Role.superAdmin, Role.hospitalAdmin] }),
    },
  };
}

function provincial(province: Province): Deployment {
  const [zh, en] = labelOf(provinces, province);
  return site(
    province,
    province,
    [`${zh}儿童口腔健康`, `${en} Oral Health`],
    [`${zh}省儿童口腔疾病预防大数据平台`, `${en} Children's Oral Health Platform`],
  );
}

/** The deployments that come with the product. An operator's file changes them or adds more. */
export const shippedDeployments: readonly Deployment[] = [
  {
    ...site(
      'national',
      'national',
      ['儿童口腔健康平台', 'Oral Health'],
      ['全国儿童口腔疾病预防大数据平台', "National Children's Oral Health Platform"],
    ),
    hosts: ['national.localhost', 'localhost', '127.0.0.1', '*'],
  },
  { ...provincial('zj'), upload: 'signed' },
  { ...provincial('hn'), separateSupervision: true },
  { ...provincial('sx'), buccal: true },
  { ...provincial('js'), separateSupervision: true, buccal: true },
  { ...provincial('he'), uploadPath: '/api/file/upload/he' },
  site(
    'business',
    'business',
    ['口腔健康服务', 'Dental Care'],
    ['口腔健康服务管理平台', 'Dental Care Management Platform'],
  ),
  site(
    'children',
    'business',
    ['儿童医院口腔', "Children's Dental"],
    ['儿童医院口腔健康管理平台', "Children's Hospital Oral Health Platform"],
  ),
];
