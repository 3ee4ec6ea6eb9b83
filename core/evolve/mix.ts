import { z } from 'zod'

export const mixSchema = z.object({})
