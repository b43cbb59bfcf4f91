import { TextInput, type TextInputProps } from '@mantine/core';
import type { ReactNode, RefAttributes } from 'react';

export function PinField(props: TextInputProps & RefAttributes<HTMLInputElement>): ReactNode {
  // A browser that offered to remember it would hand it to the next person.
  return <TextInput type="password" inputMode="numeric" autoComplete="one-time-code" withAsterisk={false} {...props} />;
}
