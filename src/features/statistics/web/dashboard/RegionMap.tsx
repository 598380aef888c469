import { useQuery } from '@tanstack/react-query';
import { MapChart } from 'echarts/charts';
import { VisualMapContinuousComponent } from 'echarts/components';
import { registerMap, use as register } from 'echarts/core';
import type { ReactNode } from 'react';
import { outlinesIn, outlinesUnder, type Deployment, type Outline } from '@/config';
import { apiAddress } from '@/engine/web/browser/site';
import { useSay } from '@/engine/web/i18n/say';
import { Chart, type ChartOption } from '@/engine/web/widgets/chart/Chart';
import { formatValue, magnitude, missesTarget, type Figure } from '../figures';
import { COLOURS, tooltipLook, type Ranked } from './gauges';

register([MapChart, VisualMapContinuousComponent]);

interface RegionMapProps {
  readonly map: NonNullable<Deployment['map']>;
  readonly regionCode: string | undefined;
  readonly names: Readonly<Record<string, string>>;
  readonly merges: Readonly<Record<string, string>>;
  readonly figure: Figure;
  readonly rows: readonly Ranked[];
}

const RETRY_MS = 60_000;

/** Registers a map of the sub-regions with ECharts and returns its name, or null if the file has none. */
async function loadMap({
  map: { url },
  regionCode,
  merges,
}: RegionMapProps): Promise<string | null> {
  const address = url.startsWith('/api/') ? apiAddress(url) : url;
  const all = outlinesIn(await (await fetch(address)).json());
  if (!all.some(({ code }) => code)) {
    throw new Error(`${url} has no feature with a region code.`);
  }
  const outlines = outlinesUnder(all, regionCode, merges);
  if (outlines.length === 0) {
    return null;
  }
  const name = regionCode ?? 'country';
  const feature = ({ code, geometry }: Outline): object => ({
    type: 'Feature',
    properties: { name: code ?? '' },
    geometry,
  });
  registerMap(name, { type: 'FeatureCollection', features: outlines.map(feature) } as Parameters<
    typeof registerMap
  >[1]);
  return name;
}

function chartOption(
  name: string,
  { figure, rows, names }: RegionMapProps,
  em: number,
): ChartOption {
  const data = rows.map((row) => ({
    name: String(row.id),
    value: magnitude(figure.read(row)) ?? Number.NaN,
  }));
  const sizes = data.map(({ value }) => value).filter(Number.isFinite);
  const named = (code: string): string => names[code] ?? '';
  const described = (code: string): string => {
    const value = figure.read(rows.find(({ id }) => id === code) ?? {});
    return `${named(code)} ${missesTarget(figure, value) ? '▼' : ''}${formatValue(value)}`;
  };
  const min = Math.min(Math.floor(Math.min(...sizes) / 10) * 10, 90);
  const max = Math.max(Math.ceil(Math.max(...sizes) / 10) * 10, min + 10);
  return {
    tooltip: { ...tooltipLook(em), formatter: (shown) => described([shown].flat()[0]?.name ?? '') },
    visualMap: {
      type: 'continuous',
      show: sizes.length > 0,
      min,
      max,
      text: [`${max}%`, `${min}%`],
      padding: 0,
      itemWidth: 0.6 * em,
      itemHeight: 6 * em,
      textStyle: { color: COLOURS.soft, fontSize: em },
      inRange: { color: ['#1d4596', '#1f74d6', '#0f9c96'] },
    },
    series: {
      type: 'map',
      map: name,
      data,
      top: em,
      bottom: em,
      left: 3 * em,
      right: 0,
      preserveAspect: 'contain',
      selectedMode: false,
      emphasis: { disabled: true },
      itemStyle: { areaColor: '#14284d', borderColor: '#7fb2ff', borderWidth: em / 16 },
      label: {
        show: true,
        color: COLOURS.text,
        fontSize: em,
        formatter: (shown) => named(shown.name),
      },
      labelLayout: { hideOverlap: true },
    },
  };
}

/** The deployment's map, shaded by the ranked figure. */
export default function RegionMap(props: RegionMapProps): ReactNode {
  const say = useSay();
  const { map, regionCode, merges, figure } = props;
  const { data: name, isError } = useQuery({
    queryKey: ['map', regionCode, merges],
    queryFn: () => loadMap(props),
    staleTime: Infinity,
    refetchInterval: ({ state }) => state.error !== null && RETRY_MS,
  });
  if (isError) {
    return (
      <p role="alert" className="wall-map-failure">
        {say([
          `地图未能加载：${map.url} 无法读取，或不是带地区代码的 GeoJSON`,
          `No map: ${map.url} cannot be read, or is not GeoJSON with region codes.`,
        ])}
      </p>
    );
  }
  return (
    name && (
      <figure className="wall-map">
        <Chart
          label={`${say(['地图', 'Map'])}: ${say(figure.label)}`}
          option={({ em }) => chartOption(name, props, em)}
        />
        <figcaption>{say(['审图号：', 'Map approval number: ']) + map.approvalNumber}</figcaption>
      </figure>
    )
  );
}
