import { Switch } from '@mantine/core';
import { useMutation, useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { ACCOUNT_SCOPE_GRANT, isEvaluation, useFlowName } from '../flows/flow-words.ts';
import { trpc } from '../shared/api.ts';
import { Rows, Section } from '../shared/section.tsx';
import { useText } from './messages.ts';

export function Grants(): ReactNode {
  const t = useText();
  const nameOf = useFlowName();
  const { data: flows = [] } = useQuery(trpc.flows.list.queryOptions());
  const grant = useMutation(trpc.flows.grantAccountScope.mutationOptions());
  return (
    <Section title={t('grants')} description={t('grantsDetail')}>
      <Rows>
        {flows
          .filter((flow) => isEvaluation(flow) || flow.grants.length)
          .map(({ slug, name, grants }) => (
            <Switch
              key={slug}
              label={nameOf(name)}
              checked={grants.includes(ACCOUNT_SCOPE_GRANT)}
              onChange={({ target }) => grant.mutate({ slug, granted: target.checked })}
            />
          ))}
      </Rows>
    </Section>
  );
}
