import { fetchRequestHandler } from '@trpc/server/adapters/fetch'
import { refusalOf } from '@/server/trpc/refusal'
import { appRouter } from '@/server/trpc/router'
import { currentWorkbench } from '@/server/web/current-workbench'
import { reviewerOf } from '@/server/web/reviewer'

const handle = (req: Request) =>
  fetchRequestHandler({
    endpoint: '/api/trpc',
    req,
    router: appRouter,
    createContext: () => ({ ...currentWorkbench(), reviewer: reviewerOf(req.headers) }),
    onError({ error }) {
      if (error.code === 'INTERNAL_SERVER_ERROR' && refusalOf(error.cause) === null) {
        console.error(error.cause ?? error)
      }
    },
  })

export { handle as GET, handle as POST }
