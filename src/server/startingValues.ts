// What a site's required selectors start with. Admins may rename or delete any of it.
import { settingOr } from '@/engine/server/database';
import { createMany, readAll, type Context } from '@/engine/server/gateway';
import { category } from '@/resources/category';
import { skills } from '@/resources/skills';

const STARTING_NAMES = [
  [
    skills,
    [
      '窝沟封闭',
      '局部涂氟',
      '儿童龋病治疗',
      '乳牙根管治疗',
      '早期矫治',
      '牙外伤处理',
      '儿童行为管理',
      '口腔健康宣教',
    ],
  ],
  [category, ['口腔健康行为', '饮食习惯', '就医经历', '全身健康']],
] as const;

/** Fills each dictionary that is empty. Only once, so that what an admin deletes stays deleted. */
export async function addStartingValues(context: Context): Promise<void> {
  for (const [dictionary, names] of STARTING_NAMES) {
    await settingOr(context.db, `starting ${dictionary.name}`, async () => {
      if ((await readAll(context, dictionary)).length > 0) {
        return 'not needed';
      }
      await createMany(
        context,
        dictionary,
        names.map((name, order) => ({ name, order })),
      );
      return 'created';
    });
  }
}
