import { timeOf } from '../runtime/testing/fixtures.ts';
import type { Fixtures } from '../tool/types.ts';
import { emptyEnvironment, type Environment } from './environment.ts';

/** Hosts as in `URL.host`. */
export interface HostGrants {
  grant?: string[];
  /** Those of `grant` whose redirects are followed. */
  followRedirects?: string[];
}

/** An environment that holds these fixtures, and nothing of the workspace. */
export function environmentFrom(
  { http, now, seed, ...values }: Fixtures,
  { grant = [], followRedirects = [] }: HostGrants = {},
): Environment {
  return {
    ...emptyEnvironment(),
    ...values,
    ...(now !== undefined && { now: timeOf(now) }),
    ...(seed !== undefined && { random: { seed, isFixed: true } }),
    network: {
      replies: http ?? [],
      isOffline: http !== undefined,
      accessTo(host) {
        if (!grant.includes(host)) return 'refused';
        return followRedirects.includes(host) ? 'granted-with-redirects' : 'granted';
      },
    },
  };
}
