import { downloadRedacted } from '../../app/redaction/download.ts';
import type { Workspace } from '../../app/workspace.svelte.ts';
import { formatJson } from '../../schema/json.ts';
import { deleteDamaged, salvage } from '../../storage/damage.ts';

export async function downloadDamagedRecords(workspace: Workspace): Promise<void> {
  const records = await salvage(workspace.connection, workspace.health.damage);
  await downloadRedacted(workspace, (redactor) => {
    const damaged = records.map((record, index) => redactor.data(record, `Record ${index + 1}`, 'code'));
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
