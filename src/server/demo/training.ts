// The Hangzhou hospital's log: a finished training, a finished talk, and one that is still to come.
import { addDays, today } from '@/config';
import { act, create, type Context } from '@/engine/server/gateway';
import { training } from '@/resources/training';
import { demoAccount } from './people';
import { enterPictures } from './uploads';

export async function fillTraining(context: Context): Promise<void> {
  const [admin, doctor] = [await demoAccount(context, 3), await demoAccount(context, 4)];
  const { sealant, brushing } = await enterPictures(context.db, admin.id);
  const staff = { audience: '项目医护人员', place: '医院三楼示教室' };
  const log = [
    {
      ...staff,
      name: '窝沟封闭操作规范',
      kind: 'training',
      date: addDays(today(), -40),
      headCount: 3,
      attendees: [
        { doctorId: doctor.id, hours: 4 },
        { name: '沈知秋（护士）', hours: 4 },
        { name: '陆一帆（校医）', hours: 2.5 },
      ],
      photos: [sealant],
    },
    {
      name: '正确刷牙进课堂',
      kind: 'education',
      audience: '一至三年级学生',
      place: '学校礼堂',
      date: addDays(today(), -12),
      headCount: 186,
      attendees: [{ doctorId: doctor.id, hours: 1 }],
      photos: [brushing],
    },
    {
      ...staff,
      name: '龋病检查标准一致性检验',
      kind: 'training',
      date: addDays(today(), 9),
      attendees: [{ doctorId: doctor.id, hours: 3 }],
    },
  ];
  for (const entry of log) {
    const { id } = await create(context, training, { ...entry, hospitalId: admin.hospitalId });
    if (entry.date < today()) {
      await act(context, training, id, 'finish');
    }
  }
}
