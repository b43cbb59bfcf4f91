import { alpha, createTheme, type CSSVariablesResolver, type MantineColorsTuple } from '@mantine/core';

function shades(list: string): MantineColorsTuple {
  return list.split(' ') as unknown as MantineColorsTuple;
}

/** Shade 7 of each colour reads on white, and white on it. Other colours of Mantine's do not, so keep to these. */
const colors = {
  gray: shades('#f8f9fb #f1f2f5 #e4e6eb #d5d8df #c0c4ce #9a9fac #5f6573 #505665 #353a46 #1f232c'),
  dark: shades('#e6e7eb #c3c6cf #a3a8b5 #7d8291 #40444f #2e313a #23262d #191b20 #141519 #0e0f12'),
  indigo: shades('#eef2ff #e0e7ff #c7d2fe #a5b4fc #939ffa #6366f1 #554de8 #4a41d6 #3f37b8 #312e81'),
  blue: shades('#eff6ff #dbeafe #bfdbfe #93c5fd #60a5fa #3b82f6 #2563eb #1d4ed8 #1e40af #1e3a8a'),
  green: shades('#f0fdf4 #dcfce7 #bbf7d0 #86efac #4ade80 #22c55e #16a34a #15803d #166534 #14532d'),
  orange: shades('#fffbeb #fef3c7 #fde68a #fcd34d #fbbf24 #f59e0b #d97706 #b45309 #92400e #78350f'),
  red: shades('#fef2f2 #fee2e2 #fecaca #fca5a5 #f87171 #ef4444 #dc2626 #c51f1f #991b1b #7f1d1d'),
};

const TOUCH_SIZED = ['Input', 'InputWrapper', 'TextInput', 'PasswordInput', 'NumberInput', 'Textarea', 'Select'];
const TOUCH_SIZED_CHOICES = ['NativeSelect', 'Autocomplete', 'MultiSelect', 'TagsInput', 'Checkbox', 'Radio', 'Switch'];

export const theme = createTheme({
  colors,
  primaryColor: 'indigo',
  primaryShade: 7,
  black: colors.gray[9],
  fontFamily: '"Inter Variable", system-ui, sans-serif',
  fontSizes: { xs: '0.8125rem', sm: '0.875rem', md: '0.9375rem', lg: '1.0625rem', xl: '1.25rem' },
  headings: {
    fontWeight: '620',
    sizes: { h1: { fontSize: '1.5rem' }, h2: { fontSize: '1.125rem' }, h3: { fontSize: '1rem' } },
  },
  defaultRadius: 'md',
  cursorType: 'pointer',
  respectReducedMotion: true,
  components: {
    ...Object.fromEntries(
      [...TOUCH_SIZED, ...TOUCH_SIZED_CHOICES].map((name) => [name, { defaultProps: { size: 'md' } }]),
    ),
    Button: { defaultProps: { size: 'md', fw: 550 } },
    ActionIcon: { defaultProps: { size: 42, variant: 'subtle', color: 'gray' } },
    Badge: {
      defaultProps: {
        flex: 'none',
        variant: 'light',
        radius: 'sm',
        tt: 'none',
        fw: 550,
        fz: 'xs',
        h: 22,
        px: 8,
        lts: 0,
      },
    },
    Card: { defaultProps: { withBorder: true, padding: 'lg', bg: 'var(--mantine-color-body)' } },
    Menu: { defaultProps: { shadow: 'md', withInitialFocusPlaceholder: false } },
    MenuItem: { defaultProps: { mih: 42 } },
    TabsTab: { defaultProps: { mih: 42 } },
    Modal: { defaultProps: { centered: true } },
  },
});

/** Mantine's own are darker than the page, which turns badges and alerts into holes. */
function darkTints(): Record<string, string> {
  const tints = Object.entries(colors).flatMap(([name, { 5: middle }]) => [
    [`--mantine-color-${name}-light`, alpha(middle, 0.17)],
    [`--mantine-color-${name}-light-hover`, alpha(middle, 0.25)],
  ]);
  return Object.fromEntries(tints) as Record<string, string>;
}

export const cssVariables: CSSVariablesResolver = () => ({
  variables: {},
  light: { '--mantine-color-placeholder': colors.gray[6], '--mantine-color-error': colors.red[7] },
  dark: { ...darkTints(), '--mantine-color-placeholder': colors.dark[2], '--mantine-color-error': colors.red[4] },
});
