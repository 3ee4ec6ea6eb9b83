import type { Tx } from '@/server/db/types'
import { incompletePart } from '@/server/formats/identity'
import { ensureDataset, lockDataset } from '../datasets'
import { joined, type Prepared } from './prepare'
import { storeSamples } from './samples'
import { settleSamples } from '../settle'

const hashesOf = ({ images }: Prepared['seed']) => images.map(({ hash }) => hash)

/** Gives each row its seed's id, adding to `changed` the rows that made or completed a seed. */
async function storeSeeds(
  tx: Tx,
  datasetId: number,
  rows: readonly Prepared[],
  changed: Set<Prepared>,
) {
  const keys = rows.map(({ key }) => incompletePart(key))
  // The subquery hides the dataset from the planner, which would take a new one for empty and scan it.
  const found = await tx.$queryRaw<{ id: number; key: string; missingImages: string[] }[]>`
    SELECT seed.* FROM unnest(${[...new Set(keys)]}::text[]) AS start, LATERAL (
      SELECT id, key, "missingImages" FROM "Seed"
      WHERE "datasetId" = (SELECT ${datasetId}::int) AND key >= start AND key < start || 'g' OFFSET 0
    ) seed`
  const stored = new Map(found.map((seed) => [seed.key, seed]))
  const wordings = new Set(found.map(({ key }) => incompletePart(key)))

  const fresh = new Map<string, Prepared['seed']>()
  const completed: number[] = []
  for (const row of rows) {
    const { key, seed } = row
    const twin = stored.get(key) ?? stored.get(incompletePart(key))
    // Its images were found once, and are not today. An attempt needs them, to place its boxes.
    if (!twin && !row.sample && seed.missingImages.length > 0 && wordings.has(key)) continue
    if (twin && seed.missingImages.length < twin.missingImages.length) {
      const data = { key, images: hashesOf(seed), missingImages: seed.missingImages }
      await tx.seed.updateMany({ where: { id: twin.id }, data })
      stored.delete(twin.key)
      stored.set(key, { id: twin.id, ...data })
      completed.push(twin.id)
      changed.add(row)
    } else if (!twin && !fresh.has(key)) {
      fresh.set(key, seed)
      changed.add(row)
    }
  }

  const data = [...fresh].map(([key, seed]) =>
    joined(seed.columns, { key, images: hashesOf(seed), missingImages: seed.missingImages }),
  )
  const created = await tx.$queryRaw<{ id: number; key: string }[]>`
    INSERT INTO "Seed"
      ("datasetId", key, "sourceId", question, choices, answer, images, "missingImages", licence, extra)
    SELECT ${datasetId}::int, key, "sourceId", question, choices, answer, images, "missingImages", licence, extra
    FROM json_populate_recordset(NULL::"Seed", ${`[${data}]`}::json)
    RETURNING id, key`
  const ids = new Map([...stored.values(), ...created].map(({ id, key }) => [key, id]))
  return { idOf: (row: Prepared) => ids.get(row.key)!, completed }
}

/** Stores what is new in these rows. Imports into one dataset take turns. */
export async function storeBatch(
  tx: Tx,
  dataset: string,
  rows: readonly Prepared[],
): Promise<{ imported: number; unchanged: number }> {
  const { id: datasetId } = await ensureDataset(tx, dataset)
  await lockDataset(tx, datasetId)

  const images = new Map(
    rows.flatMap(({ seed }) => seed.images.map((image) => [image.hash, image])),
  )
  // In one order, so that imports into two datasets cannot wait for each other.
  const assets = [...images.keys()].sort().map((hash) => images.get(hash)!)
  await tx.$executeRaw`
    INSERT INTO "Asset" (hash, width, height, format)
    SELECT hash, width, height, format
    FROM json_populate_recordset(NULL::"Asset", ${JSON.stringify(assets)}::json)
    ON CONFLICT DO NOTHING`

  const changed = new Set<Prepared>()
  const { idOf, completed } = await storeSeeds(tx, datasetId, rows, changed)
  const unsettled = await storeSamples(
    tx,
    datasetId,
    rows.flatMap((row) =>
      row.sample ? { sample: row.sample, seedId: idOf(row), onChange: () => changed.add(row) } : [],
    ),
  )
  const mended =
    completed.length > 0
      ? await tx.sample.findMany({ where: { seedId: { in: completed } }, select: { id: true } })
      : []
  await settleSamples(tx, [...new Set([...unsettled, ...mended.map(({ id }) => id)])])
  return { imported: changed.size, unchanged: rows.length - changed.size }
}
