import type { Prisma, PrismaClient } from './generated/client'

export type Db = PrismaClient
export type Tx = Prisma.TransactionClient
