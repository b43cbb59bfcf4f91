import { type ReactNode, useMemo } from 'react';
import ReactMarkdown, { type Components } from 'react-markdown';
import remarkGfm from 'remark-gfm';
import { Link } from 'wouter';
import { routeOf } from './links.ts';
import classes from './markdown.module.css';

const COMPONENTS: Components = {
  // The page has the one first-level heading.
  h1: 'h2',
  h2: 'h3',
  h3: 'h4',
  img: ({ alt }) => alt,
  a: ({ href, children }) => (href ? <Link href={href}>{children}</Link> : children),
};

/**
 * Anyone may have written the text, so it can load nothing and link only within the app: HTML, images and other links
 * stay text. `transcriptId` is what a summary's `#cue-N` links refer to.
 */
export function Markdown({ children, transcriptId }: { children: string; transcriptId?: string }): ReactNode {
  return useMemo(
    () => (
      <div className={classes.markdown}>
        <ReactMarkdown
          components={COMPONENTS}
          remarkPlugins={[remarkGfm]}
          urlTransform={(url) => routeOf(url, transcriptId)}
        >
          {children}
        </ReactMarkdown>
      </div>
    ),
    [children, transcriptId],
  );
}
