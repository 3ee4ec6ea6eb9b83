import { z } from 'zod'
import { storable } from '@/core/storable'

/** The operator of a sample whose question a reviewer wrote. */
export const EDITED = 'edited'
/** Where an edited question's checks lie in its trace. Each attempt makes its own. */
export const EDIT_GATE = 'edit'

const text = z.string().overwrite(storable).trim().min(1, 'must not be empty')

export const questionEditSchema = z.object({
  sampleId: z.int32(),
  endpoint: z.string().min(1),
  question: text.max(20_000),
  choices: z
    .array(text.max(2000))
    .max(26)
    .refine(({ length }) => length !== 1, 'Give two options or more, or none.')
    .refine((all) => new Set(all).size === all.length, 'Two options are the same.'),
})
export type QuestionEdit = z.input<typeof questionEditSchema>
