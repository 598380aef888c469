import { Programme } from '../../dental/form';
import { create, createMany, readAll, update, type Context } from '../../engine/server/gateway';
import { category } from '../../resources/category';
import { modelType } from '../../resources/modelType';
import { pathogen } from '../../resources/pathogen';
import { question } from '../../resources/question';

const PATHOGENS = {
  口腔卫生: {
    菌斑较多: '请每天早晚帮孩子刷牙，每次至少两分钟，并使用含氟牙膏。',
    牙龈红肿: '刷牙时要刷到牙齿和牙龈交界处；两周后仍出血请就诊。',
  },
  饮食习惯: {
    常吃甜食: '少吃糖果、少喝含糖饮料，吃完后漱口。',
    睡前进食: '晚上刷牙后，除白开水外不要再吃喝任何东西。',
  },
  牙齿发育: {
    乳牙滞留: '恒牙已长出而乳牙未掉，请尽快到口腔科检查。',
    牙列不齐: '建议到口腔正畸科咨询是否需要早期矫治。',
  },
};

const QUESTIONS = [
  { question: '每天刷牙几次？', kind: 'single', options: '两次及以上\n一次\n不是每天刷' },
  { question: '平时用哪些清洁用品？', kind: 'multiple', options: '含氟牙膏\n牙线\n漱口水' },
  { question: '每周喝几次含糖饮料？', kind: 'number' },
];

export async function fillTypeSettings(context: Context): Promise<void> {
  for (const [order, [name, members]] of Object.entries(PATHOGENS).entries()) {
    const { id: parentId } = await create(context, pathogen, { name, order });
    await createMany(
      context,
      pathogen,
      Object.entries(members).map(([member, advice], place) => ({
        name: member,
        advice,
        parentId,
        order: place,
      })),
    );
  }
  const { id: categoryId } = await create(context, category, { name: '口腔健康行为' });
  const questions = await createMany(
    context,
    question,
    QUESTIONS.map((each, order) => ({ ...each, categoryId, order })),
  );
  for (const { id, version, type } of await readAll(context, modelType)) {
    const asked = questions.slice(0, type === Programme.sealant ? 3 : 1);
    await update(context, modelType, id, { version, questionIds: asked.map((each) => each.id) });
  }
}
