// Templates and messages from the two demo accounts that may push, and the notices they lead to.
import { addDays, Role, today } from '@/config';
import { act, create, createMany, readAll, type Context } from '@/engine/server/gateway';
import { callGuardians } from '@/features/messages/server';
import { message } from '@/resources/message';
import { model } from '@/resources/model';
import { pushTemplate } from '@/resources/pushTemplate';
import { visitor } from './people';

const VISIT = {
  title: '{学校}口腔检查通知',
  body: '{儿童}家长您好：{医院}将于{日期}起到{学校}开展口腔检查。请让孩子当天早晨刷好牙，并交回知情同意书。',
};

const TEMPLATES = [
  { name: '入校检查通知', ...VISIT },
  {
    name: '涂氟后注意事项',
    title: '涂氟后注意事项',
    body: '{儿童}家长您好：涂氟后请按医生的嘱咐安排孩子当天的饮食和刷牙。如有不适，请联系{医院}。',
  },
  {
    name: '数据报送提醒',
    title: '请及时完成个案录入',
    body: '{员工}，您好：请于本周五前完成{医院}本月个案的录入和审核。',
  },
];

async function fillFor(system: Context, serial: number, site: string): Promise<void> {
  const { context: sender } = await visitor(system, serial, site);
  const [visit, , reminder] = await createMany(sender, pushTemplate, TEMPLATES);
  const [latest] = await readAll(sender, model);
  const toStaff = { audience: 'role', roles: [Role.hospitalAdmin, Role.doctor] };
  const later = { ...toStaff, sendAt: `${addDays(today(), 7)}T09:00+08:00` };
  const { id } = await create(sender, message, {
    ...later,
    title: '操作培训通知',
    body: '窝沟封闭操作培训将于下周举行，请提前安排好门诊。',
  });
  await act(sender, message, id, 'cancel');
  await createMany(sender, message, [
    {
      ...toStaff,
      roles: Object.values(Role),
      title: '本学年项目工作已开始',
      body: '{员工}，您好：本学年的窝沟封闭和涂氟工作已经开始。请核对学校名单，并在入校前打印告家长书。',
    },
    { audience: 'model', modelId: latest?.id, templateId: visit?.id, ...VISIT },
    { ...later, templateId: reminder?.id, title: reminder?.title, body: reminder?.body },
  ]);
}

export async function fillMessages(context: Context): Promise<void> {
  await fillFor(context, 1, 'zj');
  await fillFor(context, 7, 'business');
  // With no channel, so that filling the demo never calls a real SMS gateway.
  await callGuardians(context);
}
