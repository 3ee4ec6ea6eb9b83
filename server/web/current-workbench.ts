import type { Workbench } from '@/server/workbench'

// Next bundles its own copy of every module, so the serving process hands over through a global.
const shared = globalThis as { verievolWorkbench?: Workbench }

export function shareWorkbench(workbench: Workbench): void {
  shared.verievolWorkbench = workbench
}

export function currentWorkbench(): Workbench {
  if (!shared.verievolWorkbench) throw new Error('Start the app with `verievol serve`.')
  return shared.verievolWorkbench
}
