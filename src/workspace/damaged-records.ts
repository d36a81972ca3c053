import { deleteDamaged, salvage } from '../storage/damage.ts';
import { formatJson } from '../tool/json.ts';
import { download } from './download.ts';
import { SecretFree } from './secret-free.ts';
import type { Workspace } from './workspace.svelte.ts';

export async function downloadDamagedRecords({ connection, health, data, store }: Workspace): Promise<void> {
  const tools = (await store.getMany()).map(({ draft }) => draft.tool);
  const damaged = new SecretFree(data.variables, tools).content(await salvage(connection, health.damage));
  download(new File([`${formatJson({ damaged })}\n`], 'toolwright-damaged-records.json'));
}

export async function deleteDamagedRecords({ connection, health, workbench }: Workspace): Promise<void> {
  await deleteDamaged(connection, health.damage);
  health.forgetDamage();
  if (workbench.missingId !== undefined && workbench.screen === 'tools')
    workbench.go('#/', { replace: true });
  await workbench.followRoute();
}
