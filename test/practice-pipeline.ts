import { mkdtemp, rm } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import path from 'node:path'
import { afterAll } from 'vitest'
import { folderImageStore } from '@/server/images/store'
import { servePracticeModel } from '@/server/practice/serve'
import { createToolbox } from '@/server/tools/toolbox'
import { completeAt, unjournalledScope } from './pipeline'

/** The simulated model and the real tools, for the rest of a test file. */
export async function practicePipeline() {
  const home = await mkdtemp(path.join(tmpdir(), 'verievol-practice-'))
  const images = folderImageStore(home)
  const tools = createToolbox(images)
  const server = await servePracticeModel({ port: 0 })
  afterAll(async () => {
    await Promise.all([server.close(), tools.close()])
    await rm(home, { recursive: true })
  })
  const newScope = (events = []) =>
    unjournalledScope({ complete: completeAt(server.baseUrl, images), tools }, events)
  return { images, tools, newScope }
}
