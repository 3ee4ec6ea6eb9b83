import pino from 'pino'

/** One JSON object a line, on stderr: stdout is for a command's result alone. */
export const log = pino(
  {
    timestamp: pino.stdTimeFunctions.isoTime,
    formatters: { level: (level) => ({ level }) },
    serializers: {
      // An error's other fields can hold a request, and with it a key.
      err: (error: Error) => {
        const { type, message, stack } = pino.stdSerializers.err(error)
        return { type, message, stack }
      },
    },
  },
  pino.destination({ fd: 2, sync: true }),
)
