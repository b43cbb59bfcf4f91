import { Button } from '@mantine/core';
import { Component, type ReactNode } from 'react';
import { useCommonText } from '../shared/messages.ts';
import { FailureAlert } from '../shared/states.tsx';

/** A screen that cannot be loaded or drawn leaves the navigation, and a running recording's mark, in place. */
export class CrashGuard extends Component<{ children: ReactNode }, { error?: unknown }> {
  override state: { error?: unknown } = {};

  static getDerivedStateFromError(error: unknown): { error: unknown } {
    return { error };
  }

  override render(): ReactNode {
    if (!this.state.error) return this.props.children;
    return (
      <FailureAlert error={this.state.error}>
        <Button variant="default" onClick={() => location.reload()}>
          {useCommonText.now('tryAgain')}
        </Button>
      </FailureAlert>
    );
  }
}
