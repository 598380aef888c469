import type { EChartsOption, GridComponentOption, TooltipComponentOption } from 'echarts';
import type { ECharts } from 'echarts/core';
import { lazy, Suspense, useEffect, useEffectEvent, useRef, type ReactElement } from 'react';
import { useSay } from '../../i18n/say';
import { Boundary } from '../Boundary';

export interface ChartOption extends EChartsOption {
  tooltip?: TooltipComponentOption;
  grid?: GridComponentOption;
}

/** The chart's box, in pixels. `em` is its font size, by which a chart on a wall grows. */
export interface ChartBox {
  readonly em: number;
  readonly width: number;
}

interface ChartProps {
  /** Its accessible name. */
  readonly label: string;
  readonly option: (box: ChartBox) => ChartOption;
}

const FILL = { position: 'absolute', inset: 0 } as const;

function draw(chart: ECharts, option: ChartProps['option']): void {
  const box = chart.getDom();
  const { fontSize, fontFamily, color } = getComputedStyle(box);
  const em = Number.parseFloat(fontSize);
  const given = option({ em, width: box.clientWidth });
  chart.setOption(
    {
      textStyle: { fontFamily, color, fontSize: em },
      ...given,
      animation: !matchMedia('(prefers-reduced-motion: reduce)').matches,
      // Drawn like the rest of the chart, so that no formatter can turn a name into HTML.
      tooltip: { ...given.tooltip, renderMode: 'richText', confine: true },
    },
    { notMerge: true },
  );
}

const Drawing = lazy(async () => {
  const { createChart } = await import('./echarts');
  function LoadedDrawing({ label, option }: ChartProps): ReactElement {
    const box = useRef<HTMLDivElement>(null);
    const chart = useRef<ECharts>(undefined);
    const redraw = useEffectEvent(() => chart.current && draw(chart.current, option));
    useEffect(() => {
      const element = box.current as HTMLDivElement;
      const observer = new ResizeObserver(() => {
        // A hidden tab has no size.
        if (element.clientWidth > 0) {
          chart.current ??= createChart(element);
          chart.current.resize();
          redraw();
        }
      });
      observer.observe(element);
      return () => {
        observer.disconnect();
        chart.current?.dispose();
        chart.current = undefined;
      };
    }, []);
    useEffect(() => chart.current && draw(chart.current, option), [option]);
    return <div ref={box} role="img" aria-label={label} style={FILL} />;
  }
  return { default: LoadedDrawing };
});

/** Fills its parent, which must have a height. */
export function Chart(props: ChartProps): ReactElement {
  const say = useSay();
  const failure = say([
    '图表未能加载，请检查网络后重新加载页面',
    'The chart could not be loaded. Check the network and reload.',
  ]);
  return (
    <div style={{ position: 'relative', height: '100%' }}>
      <Boundary fallback={<p role="alert">{failure}</p>}>
        <Suspense>
          <Drawing {...props} />
        </Suspense>
      </Boundary>
    </div>
  );
}
