// A database and its image store know each other by a mark: an id in the one, and a file of that
// name in the other. Copying the store copies the mark, and several databases may share a store.
import { randomUUID } from 'node:crypto'
import path from 'node:path'
import type { Pool } from 'pg'
import { InputError } from '@/core/errors'
import type { Environment } from '@/server/environment'
import type { Files } from './files'
import { folderFiles } from './folder'
import { imageName, imageStore, type LastingImageStore } from './store'

interface Mark {
  id: string
  /** Where the images were when a process last started. */
  place: string
}

const markName = (id: string) => `marks/${id}`
const leaveMark = (files: Files, id: string) =>
  files.write(markName(id), Buffer.from('A VeriEvol database keeps its images here.\n'))

const readMark = async (pool: Pool) =>
  (await pool.query<Mark>('SELECT id, place FROM verievol_private.image_store')).rows[0]

/** For a database that has images and no mark yet. One lost image proves nothing. */
async function holdsItsImages(pool: Pool, files: Files): Promise<boolean> {
  const { rows } = await pool.query<{ hash: string }>('SELECT hash FROM "Asset" LIMIT 20')
  const held = await Promise.all(rows.map(({ hash }) => files.has(imageName(hash))))
  return rows.length === 0 || held.includes(true)
}

const SAME_STORE =
  'Every process needs the same VERIEVOL_BUCKET_URL, or the same shared folder as its VERIEVOL_HOME.'

/** Of processes that start at once, the first to insert decides. */
async function firstMark(pool: Pool, files: Files, isBeside: boolean): Promise<Mark> {
  if (!isBeside && !(await holdsItsImages(pool, files))) {
    throw new InputError(`This database's images are not in ${files.place}. ${SAME_STORE}`)
  }
  const id = randomUUID()
  await leaveMark(files, id)
  await pool.query(
    'INSERT INTO verievol_private.image_store (id, place) VALUES ($1, $2) ON CONFLICT DO NOTHING',
    [id, files.place],
  )
  return (await readMark(pool))!
}

/** Refuses a store that is not this database's, where its images would seem to be missing. */
export async function openImages(env: Environment, pool: Pool): Promise<LastingImageStore> {
  const folder = path.join(env.home, 'images')
  const files = env.bucket
    ? (await import('./bucket')).bucketFiles(env.bucket)
    : folderFiles(folder)
  // The embedded database and the images beside it cannot be parted by a setting.
  const isBeside = !env.databaseUrl && !env.bucket
  const { id, place } = (await readMark(pool)) ?? (await firstMark(pool, files, isBeside))

  if (!(await files.read(markName(id)))) {
    if (!isBeside || !place.startsWith('the folder')) {
      const elsewhere = place === files.place ? ' on another machine or disk' : ''
      throw new InputError(
        `This database keeps its images in ${place}${elsewhere}, but this process was given ${files.place}. ${SAME_STORE} To move the images, copy every file of the old store; if they are lost, create the file ${markName(id)} in the new one.`,
      )
    }
    await leaveMark(files, id)
  }
  if (place !== files.place) {
    await pool.query('UPDATE verievol_private.image_store SET place = $1', [files.place])
  }
  return imageStore(env.bucket || isBeside ? files : folderFiles(folder, markName(id)))
}
