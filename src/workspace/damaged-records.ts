import { deleteDamaged, salvage } from '../storage/damage.ts';
import { formatJson } from '../tool/json.ts';
import { downloadRedacted } from './redaction/download.ts';
import type { Workspace } from './workspace.svelte.ts';

export async function downloadDamagedRecords(workspace: Workspace): Promise<void> {
  const records = await salvage(workspace.connection, workspace.health.damage);
  await downloadRedacted(workspace, (secretFree) => {
    const damaged = records.map((record, index) => secretFree.data(record, `Record ${index + 1}`, 'code'));
    return new File([`${formatJson({ damaged })}\n`], 'toolwright-damaged-records.json');
  });
}

export async function deleteDamagedRecords({ connection, health, workbench }: Workspace): Promise<void> {
  await deleteDamaged(connection, health.damage);
  health.forgetDamage();
  if (workbench.missingId !== undefined && workbench.screen === 'tools')
    workbench.go('#/', { replace: true });
  await workbench.followRoute();
}
