import { z } from 'zod'
import { contractKindSchema } from '@/core/answers'
import { storable } from '@/core/storable'
import { routeNames } from './routes'

const part = z.string().overwrite(storable).trim().min(1, 'must not be empty').max(2000)

/** An operator that a user writes: the four parts of section 3.2, and where it applies. */
export const customOperatorSchema = z.object({
  name: z
    .string()
    .trim()
    .max(60)
    .regex(
      /^[a-z0-9]+(?:-[a-z0-9]+)*$/,
      'must be lower-case letters and digits, joined by hyphens',
    ),
  routes: z.array(z.enum(routeNames)).min(1, 'must name at least one route'),
  /** The reasoning to amplify. */
  skill: part,
  /** What must stay necessary. */
  evidence: part,
  /** The answer format, which adds to the contract's own instruction. */
  answer: part,
  avoid: part,
  contract: contractKindSchema,
})
export type CustomOperator = z.infer<typeof customOperatorSchema>
