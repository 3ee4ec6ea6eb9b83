// Writes the backup that tests keep for a format: npx tsx test/write-backup.ts <file>
import { backUp } from '@/server/services/backup/backup'
import { addPracticeData } from './practice-data'
import { temporaryWorkbench } from './workbench'

const wb = await temporaryWorkbench()
try {
  await addPracticeData(wb)
  console.log(await backUp(wb, process.argv[2]))
} finally {
  await wb.close()
}
