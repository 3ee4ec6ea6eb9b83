import { mkdtemp, rm } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import path from 'node:path'
import { afterAll, beforeAll } from 'vitest'
import { folderImageStore } from '@/server/images/store'
import { createToolbox } from '@/server/tools/toolbox'
import { completeAt, unjournalledScope } from './pipeline'
import { blankFigure, QUESTION, soundScript } from './replies'
import { scriptedEndpoint } from './scripted-endpoint'

/** Real tools and the real client for a test file, with a model that each test scripts. */
export function scriptedPipeline() {
  let folder, images, tools, endpoint, figure
  beforeAll(async () => {
    folder = await mkdtemp(path.join(tmpdir(), 'verievol-pipeline-'))
    images = folderImageStore(folder)
    tools = createToolbox(images)
    endpoint = await scriptedEndpoint()
    figure = await images.put(await blankFigure())
  })
  afterAll(async () => {
    endpoint.close()
    await tools.close()
    await rm(folder, { recursive: true })
  })
  return (script = {}, events = []) => {
    Object.assign(endpoint, { script: { ...soundScript(), ...script }, asked: [] })
    return {
      scope: unjournalledScope({ complete: completeAt(endpoint.baseUrl, images), tools }, events),
      problem: { question: QUESTION, choices: [], images: [figure], contract: { kind: 'number' } },
      images,
      asked: (role?: string) => endpoint.asked.filter((ask) => !role || ask.role === role),
    }
  }
}
