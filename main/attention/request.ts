import type { Timestamp } from '../base/clock.ts';

/** The run or agent that asks. */
export interface Asker {
  name: string;
  sessionId: string;
  runId?: string;
}

export interface ToolCall {
  /** `SERVER/TOOL`, or the name of a built-in tool. */
  tool: string;
  arguments: Record<string, unknown>;
}

export interface QuestionBody {
  question: string;
  context?: string;
  options?: string[];
  allow_free_text: boolean;
  max_length?: number;
  /** What the answer is for, where a program asks for one of its inputs. */
  field?: string;
}

export interface ApprovalBody {
  operation: string;
  context: string;
  reasoning: string;
  /** The exact call that approving sends, through the outbox. */
  call?: ToolCall;
}

interface RequestBase {
  id: string;
  session_id: string;
  run_id: string | null;
  asked_by: string;
  /** True while it is pending, and after it expired until a person clears it. */
  in_attention: boolean;
  answer: string | null;
  answered_by: string | null;
  answered_at: Timestamp | null;
  created_at: Timestamp;
  expires_at: Timestamp | null;
}

export interface Question extends RequestBase {
  type: 'question';
  status: 'pending' | 'answered' | 'declined' | 'cancelled' | 'expired';
  body: QuestionBody;
}

export interface Approval extends RequestBase {
  type: 'approval';
  status: 'pending' | 'approved' | 'declined' | 'cancelled' | 'expired';
  body: ApprovalBody;
}

export type Request = Question | Approval;

export interface NewItem {
  id: string;
  title?: string;
  description?: string;
  severity?: string;
  href?: string;
}

/** A row of a question. Each is decided by itself. */
export interface Item {
  request_id: string;
  id: string;
  title: string | null;
  description: string | null;
  severity: string | null;
  href: string | null;
  decision: 'accepted' | 'dismissed' | null;
  decided_by: string | null;
  decided_at: Timestamp | null;
}
