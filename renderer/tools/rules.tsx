import { Badge, Checkbox, Code, Group, NativeSelect, NumberInput, Text, TextInput } from '@mantine/core';
import { useForm } from '@mantine/form';
import { IconPlus } from '@tabler/icons-react';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { api, type Outputs, trpc } from '../shared/api.ts';
import { ConfirmButton, Dialog, DialogButton } from '../shared/dialog.tsx';
import { Fold, Row, Rows, Section } from '../shared/section.tsx';
import { Loaded } from '../shared/states.tsx';
import { useAgentText } from './agent-messages.ts';
import { useText } from './messages.ts';

type Rule = Outputs['rules']['list'][number];

const EFFECT_COLORS = { require_approval: 'orange', deny: 'red', allow: 'green' };
const EFFECTS = Object.keys(EFFECT_COLORS) as Rule['effect'][];

export function Rules(): ReactNode {
  const t = useText();
  const query = useQuery(trpc.rules.list.queryOptions());
  const add = (
    <DialogButton
      label={t('addRule')}
      leftSection={<IconPlus size={18} />}
      dialog={(close) => <RuleDialog onClose={close} />}
    />
  );
  return (
    <Section title={t('rules')} description={t('rulesDetail')} actions={add}>
      <Loaded query={query}>
        {(rules) => (
          <Rows>
            {rules.length ? (
              rules.map((rule) => <RuleRow key={rule.id} {...rule} />)
            ) : (
              <Text c="dimmed">{t('noRules')}</Text>
            )}
          </Rows>
        )}
      </Loaded>
    </Section>
  );
}

function RuleRow({ id, tool, effect, condition, priority, account_scope }: Rule): ReactNode {
  const t = useText();
  const remove = (
    <ConfirmButton label={t('remove')} title={t('removeRule')} onConfirm={() => api.rules.remove.mutate({ id })}>
      {t('removeRuleDetail', { tool })}
    </ConfirmButton>
  );
  return (
    <Row actions={remove}>
      <Group gap="xs">
        <Text fw={600}>{tool}</Text>
        <Badge color={EFFECT_COLORS[effect]}>{t(effect)}</Badge>
      </Group>
      <Text c="dimmed">
        {t('priorityOf', { priority })} · {t(condition ? 'when' : 'always')}{' '}
        {condition && <Code c="var(--mantine-color-text)">{condition}</Code>}
        {account_scope && ` · ${t('anySession')}`}
      </Text>
    </Row>
  );
}

function RuleDialog({ onClose }: { onClose: () => void }): ReactNode {
  const t = useText();
  const agentText = useAgentText();
  const { data: builtIns = [] } = useQuery(trpc.agents.tools.queryOptions());
  const { data: servers = [] } = useQuery(trpc.servers.list.queryOptions());
  const form = useForm({
    initialValues: { tool: '', effect: EFFECTS[0]!, condition: '', priority: 100, account_scope: false },
  });
  const { tool, effect, condition, account_scope } = form.values;
  const mayWiden = tool === 'send_note' && effect === 'allow';
  const tools = [
    { value: '', label: '' },
    ...servers
      .toReversed()
      .map((server) => ({ group: server.name, items: server.tools.map(({ name }) => `${server.name}/${name}`) })),
    {
      group: 'Shiftscribe',
      items: builtIns.map(({ name }) => ({ value: name, label: `${name}: ${agentText(name)}` })),
    },
  ];
  const add = (): Promise<unknown> =>
    api.rules.add.mutate({
      ...form.values,
      condition: condition.trim() || null,
      account_scope: mayWiden && account_scope,
    });
  return (
    <Dialog title={t('addRule')} size="lg" onConfirm={add} onClose={onClose}>
      <NativeSelect label={t('tool')} required data={tools} data-autofocus {...form.getInputProps('tool')} />
      <NativeSelect
        label={t('effect')}
        data={EFFECTS.map((value) => ({ value, label: t(value) }))}
        {...form.getInputProps('effect')}
      />
      {mayWiden && <Checkbox label={t('anySession')} {...form.getInputProps('account_scope', { type: 'checkbox' })} />}
      <Fold label={t('technical')}>
        <TextInput
          label={t('condition')}
          description={t('conditionDetail')}
          placeholder='args.site == "nord"'
          spellCheck={false}
          {...form.getInputProps('condition')}
        />
        <NumberInput label={t('priority')} allowDecimal={false} hideControls {...form.getInputProps('priority')} />
      </Fold>
    </Dialog>
  );
}
