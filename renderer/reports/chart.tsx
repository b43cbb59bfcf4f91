import '@mantine/charts/styles.css';
import { BarChart, type BarChartSeries } from '@mantine/charts';
import { Card, Table } from '@mantine/core';
import type { ReactNode } from 'react';
import { Fold, NoRows } from '../shared/section.tsx';
import { useText } from './messages.ts';

interface ChartProps {
  /** Each has a `label`, and a count for each series. */
  rows: Record<string, string | number>[];
  series: BarChartSeries[];
  /** Names the column of labels. */
  heading: string;
  empty: string;
}

/** Stacked counts, with the same figures as a table for those who cannot tell the colours apart. */
export function Chart({ rows, series, heading, empty }: ChartProps): ReactNode {
  const t = useText();
  const used = series.filter(({ name }) => rows.some((row) => row[name]));
  if (!used.length) return <NoRows>{empty}</NoRows>;
  return (
    <Card pb={4}>
      <BarChart
        h={260}
        type="stacked"
        data={rows}
        dataKey="label"
        series={used}
        maxBarWidth={44}
        tickLine="none"
        yAxisProps={{ allowDecimals: false, width: 'auto' }}
        withLegend
        legendProps={{ itemSorter: null }}
      />
      <Fold label={t('asTable')}>
        <Table
          data={{
            head: [heading, ...used.map(({ label }) => label)],
            body: rows.map((row) => [row.label, ...used.map(({ name }) => row[name])]),
          }}
        />
      </Fold>
    </Card>
  );
}
