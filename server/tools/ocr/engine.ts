import { createRequire } from 'node:module'
import path from 'node:path'
import type { Word, Worker } from 'tesseract.js'
import type { Plane } from '../pixels/raster'

let engine: Promise<Worker> | undefined

async function startEngine(): Promise<Worker> {
  const { default: tesseract } = await import('tesseract.js')
  const data = path.dirname(createRequire(import.meta.url).resolve('@tesseract.js-data/eng'))
  // Without a local path and with a cache, it would use a CDN and write to the working directory.
  const local = { langPath: path.join(data, '4.0.0_best_int'), cacheMethod: 'none' }
  const worker = await new Promise<Worker>((resolve, reject) => {
    // A failure to load the language reaches only the error handler.
    const options = { ...local, errorHandler: reject }
    tesseract.createWorker('eng', tesseract.OEM.LSTM_ONLY, options).then(resolve, reject)
  })
  await worker.setParameters({
    tessedit_pageseg_mode: tesseract.PSM.SINGLE_LINE,
    tessedit_do_invert: '0',
    user_defined_dpi: '300',
    debug_file: '/dev/null',
  })
  return worker
}

/** Reads one line of dark text on white. The engine ends with the thread that first called this. */
export async function recognise({ data, width, height }: Plane): Promise<Word[]> {
  engine ??= startEngine()
  const greymap = Buffer.concat([Buffer.from(`P5\n${width} ${height}\n255\n`), data])
  const page = await (await engine).recognize(greymap, {}, { text: false, blocks: true })
  return (page.data.blocks ?? [])
    .flatMap((block) => block.paragraphs)
    .flatMap((paragraph) => paragraph.lines)
    .flatMap((line) => line.words)
}
