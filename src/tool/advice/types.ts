import type { Tool } from '../types.ts';

export interface Advice {
  /** Stable for one rule on one subject, so it can key a list and be dismissed. */
  id: string;
  about: 'name' | 'description' | 'inputs' | 'code';
  /** What is wrong, in one short sentence. */
  message: string;
  why: string;
  /** Only where the change is safe and certain. */
  fix?: { label: string; change: Partial<Tool> };
}

export interface OtherTool {
  name: string;
  /** Cut at 300 characters. */
  description: string;
}

export interface Facts {
  /** Work is cached for each object, so reuse the objects between calls and replace one that changes. */
  others: readonly OtherTool[];
  /** Declared inputs that the code never reads. */
  unused?: string[];
  /** Declared inputs that the code compares strictly with null. */
  comparedWithNull?: string[];
}
