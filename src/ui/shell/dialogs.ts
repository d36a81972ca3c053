import type { Component } from 'svelte';
import type { Dialog } from '../../app/dialogs.ts';
import ConfirmDialog from './ConfirmDialog.svelte';
import Palette from './Palette.svelte';

type Module<Props extends object> = { default: Component<Props> };
export type Loader<Props extends object> = () => Module<Props> | Promise<Module<Props>>;

export const DIALOGS: { [Kind in Dialog['kind']]: Loader<Omit<Dialog & { kind: Kind }, 'kind'>> } = {
  confirm: () => ({ default: ConfirmDialog }),
  // Not loaded on demand: what is typed meanwhile would land in the editor.
  palette: () => ({ default: Palette }),
  shortcuts: () => import('./ShortcutSheet.svelte'),
  bridge: () => import('../../features/settings/BridgeDialog.svelte'),
  examples: () => import('../../features/library/ExamplesDialog.svelte'),
  import: () => import('../../features/import/ImportDialog.svelte'),
  connect: () => import('../../features/servers/ConnectDialog.svelte'),
  export: () => import('../../features/export/ExportDialog.svelte'),
  share: () => import('../../features/share/ShareDialog.svelte'),
  table: () => import('../../features/table/TableDialog.svelte'),
  draft: () => import('../../features/drafting/NewToolDialog.svelte'),
  describe: () => import('../../features/drafting/DescriptionDialog.svelte'),
  parse: () => import('../../features/editor/inputs/ParseDialog.svelte'),
  publish: () => import('../../features/history/PublishDialog.svelte'),
  approve: () => import('../../features/access/ApproveDialog.svelte'),
  checklist: () => import('../../features/access/ChecklistDialog.svelte'),
  'publish-many': () => import('../../features/history/PublishManyDialog.svelte'),
  transfer: () => import('../../features/projects/TransferDialog.svelte'),
  'project-name': () => import('../../features/projects/ProjectNameDialog.svelte'),
  'share-project': () => import('../../features/share/ShareProjectDialog.svelte'),
  'save-test': () => import('../../features/tests/SaveTestDialog.svelte'),
  'test-all': () => import('../../features/tests/AllTestsDialog.svelte'),
};
