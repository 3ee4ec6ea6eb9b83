import { z } from 'zod'

export const customOperatorSchema = z.object({ name: z.string() })
export type CustomOperator = z.infer<typeof customOperatorSchema>
