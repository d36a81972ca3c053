import type { StoreScope } from '../../tool/types.ts';

export const SCOPES: Record<StoreScope, string> = { session: 'Session', user: 'User', app: 'App' };
