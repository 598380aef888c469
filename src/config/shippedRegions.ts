// The regions that a site starts with: @vant/area-data, corrected. The towns and zones are those of
// the statistics bureau's list of 2023. No code is dropped, since a site may have stored it.
import { areaList } from '@vant/area-data';

export interface Region {
  readonly code: string;
  readonly name: string;
  /** Imports still know it by these. */
  readonly otherNames: readonly string[];
  readonly retired: boolean;
  /** The region that this code now stands for. */
  readonly mergedInto: string | null;
}

/** Reads `code name code name …`. */
function listed(text: string): [code: string, name: string][] {
  return Array.from(text.matchAll(/(\d+) (\S+)/g), ([, code = '', name = '']) => [code, name]);
}

function townsOf(city: string, text: string): [code: string, name: string][] {
  return listed(text).map(([town, name]) => [city + town, name]);
}

const TOWNS = [
  ...townsOf(
    '441900',
    `003 东城街道 004 南城街道 005 万江街道 006 莞城街道 101 石碣镇 102 石龙镇 103 茶山镇 104 石排镇
    105 企石镇 106 横沥镇 107 桥头镇 108 谢岗镇 109 东坑镇 110 常平镇 111 寮步镇 112 樟木头镇
    113 大朗镇 114 黄江镇 115 清溪镇 116 塘厦镇 117 凤岗镇 118 大岭山镇 119 长安镇 121 虎门镇
    122 厚街镇 123 沙田镇 124 道滘镇 125 洪梅镇 126 麻涌镇 127 望牛墩镇 128 中堂镇 129 高埗镇
    401 松山湖 402 东莞港 403 东莞生态园 404 东莞滨海湾新区`,
  ),
  ...townsOf(
    '442000',
    `001 石岐街道 002 东区街道 003 中山港街道 004 西区街道 005 南区街道 006 五桂山街道 007 民众街道
    008 南朗街道 101 黄圃镇 103 东凤镇 105 古镇镇 106 沙溪镇 107 坦洲镇 108 港口镇 109 三角镇
    110 横栏镇 111 南头镇 112 阜沙镇 114 三乡镇 115 板芙镇 116 大涌镇 117 神湾镇 118 小榄镇`,
  ),
  ...townsOf(
    '460400',
    `100 那大镇 101 和庆镇 102 南丰镇 103 大成镇 104 雅星镇 105 兰洋镇 106 光村镇 107 木棠镇
    108 海头镇 109 峨蔓镇 111 王五镇 112 白马井镇 113 中和镇 114 排浦镇 115 东成镇 116 新州镇
    499 洋浦经济开发区 500 华南热作学院`,
  ),
  ...townsOf('620201', '001 雄关街道 002 钢城街道 100 新城镇 101 峪泉镇 102 文殊镇'),
];

const MISSING = listed(`
  133100 雄安新区 500157 两江新区 659013 草湖市

  660000 新疆生产建设兵团 660100 第一师 660200 第二师 660300 第三师 660400 第四师 660500 第五师
  660600 第六师 660700 第七师 660800 第八师 660900 第九师 661000 第十师 661100 第十一师
  661200 第十二师 661300 第十三师 661400 第十四师

  130271 河北唐山芦台经济开发区 130272 唐山市汉沽管理区 130771 张家口经济开发区
  130773 张家口市塞北管理区 140171 山西转型综合改革示范区 220273 吉林中国新加坡食品区
  320671 南通经济技术开发区 340271 芜湖经济技术开发区 340272 安徽芜湖三山经济开发区
  340871 安徽安庆经济开发区 341171 中新苏滁高新技术产业开发区 341172 滁州经济技术开发区
  341272 阜阳经济技术开发区 371073 威海临港经济技术开发区 371471 德州天衢新区
  410371 洛阳高新技术产业开发区 410472 平顶山市城乡一体化示范区 410571 安阳高新技术产业开发区
  410671 鹤壁经济技术开发区 410773 新乡市平原城乡一体化示范区 410972 濮阳经济技术开发区
  411371 南阳高新技术产业开发区 411471 豫东综合物流产业聚集区 411472 河南商丘经济开发区
  411571 信阳高新技术产业开发区 411771 河南驻马店经济开发区 421071 荆州经济技术开发区
  430371 湖南湘潭高新技术产业园区 430372 湘潭昭山示范区 430473 湖南衡阳松木经济开发区
  430476 湖南衡阳高新技术产业园区 430671 岳阳市屈原管理区 430771 常德市西洞庭管理区
  430972 湖南益阳高新技术产业园区 431171 永州经济技术开发区 431173 永州市回龙圩管理区
  540171 格尔木藏青工业园区 540172 拉萨经济技术开发区 540173 西藏文化旅游创意园区
  540174 达孜工业园区`);

/** One place under two codes: the one that goes, then the one that stays. */
const SAME_PLACE = new Map([
  // A zone listed a second time, under a short name.
  ...listed(`130390 130371 131090 131071 220192 220171 320590 320571 320890 320871 321090 321071
    340190 340171 340191 340172 341390 341372 370190 370171 370690 370672 370890 370871
    371091 371072 410190 410172 410191 410171 411690 411671`),
  // The bureau's other number for a zone.
  ...listed(`320576 320571 321171 321150 340176 340171 340177 340172 340178 340173 370176 370171
    370676 370672`),
  // Towns of 中山 that have another name now.
  ...listed('442015 442000118 442017 442000007 442019 442000003 442025 442000008'),
]);

/**
 * Abolished, or never a region. None is merged, since that would widen its admins' scope, and part
 * of 渝北区 went to 北碚区 and not to 两江新区.
 */
const RETIRED = new Set(
  '320611 350402 370634 500105 500112 500200 620201 620290 620291 620292'.split(' '),
);

const OTHER_NAMES: Readonly<Record<string, readonly string[]>> = {
  // Its three counties keep their codes under 保定.
  133100: ['雄安新区容城县', '雄安新区安新县', '雄安新区雄县'],
  // Earlier exports have 重庆市 / 县 / 城口县.
  500100: ['县'],
  660000: ['兵团', '新疆兵团'],
  // A division is often written with its city, which keeps its own code under 新疆.
  ...Object.fromEntries(
    listed(`660100 第一师阿拉尔市 660200 第二师铁门关市 660300 第三师图木舒克市 660400 第四师可克达拉市
    660500 第五师双河市 660600 第六师五家渠市 660700 第七师胡杨河市 660800 第八师石河子市
    660900 第九师白杨市 661000 第十师北屯市 661300 第十三师新星市 661400 第十四师昆玉市`).map(
      ([code, name]) => [code, [name]],
    ),
  ),
};

/** The library numbers the towns in its own way. */
function officialTown(code: string, name: string): string | undefined {
  return TOWNS.find(
    (town) => town[1] === name && town[0] !== code && town[0].startsWith(code.slice(0, 4)),
  )?.[0];
}

const names = new Map([
  ...Object.entries({ ...areaList.province_list, ...areaList.city_list, ...areaList.county_list }),
  ...TOWNS,
  ...MISSING,
]);

export const shippedRegions: readonly Region[] = [
  ...new Set([...names.keys(), ...SAME_PLACE.keys()]),
]
  .sort()
  .map((code) => {
    const name = names.get(code) ?? names.get(SAME_PLACE.get(code) ?? '') ?? '';
    const mergedInto = SAME_PLACE.get(code) ?? officialTown(code, name) ?? null;
    const retired = mergedInto !== null || RETIRED.has(code);
    return { code, name, otherNames: OTHER_NAMES[code] ?? [], retired, mergedInto };
  });
