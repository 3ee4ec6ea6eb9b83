import { InputError } from '@/core/errors'
import { customOperatorSchema, type CustomOperator } from '@/core/evolve/custom-operator'
import type { Workbench } from '@/server/workbench'

export async function listCustomOperators({ db }: Workbench): Promise<CustomOperator[]> {
  const rows = await db.customOperator.findMany({ orderBy: { name: 'asc' } })
  return rows.map(({ spec }) => customOperatorSchema.parse(spec))
}

/** A name is never reused while it stands, so that an operator's yield is that of one prompt. */
export async function addCustomOperator(
  { db }: Workbench,
  input: unknown,
): Promise<CustomOperator> {
  const spec = customOperatorSchema.parse(input)
  const { count } = await db.customOperator.createMany({
    data: { name: spec.name, spec },
    skipDuplicates: true,
  })
  if (count === 0) throw new InputError(`There is already an operator named “${spec.name}”.`)
  return spec
}

/** Its samples stay, and runs that have frozen it go on using it. */
export async function deleteCustomOperator({ db }: Workbench, name: string): Promise<void> {
  await db.customOperator.deleteMany({ where: { name } })
}
