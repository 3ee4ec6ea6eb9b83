import allowList from './allow_list.py' with { type: 'text' }
import { serve } from './interpreter'
import runner from './runner.py' with { type: 'text' }

await serve({ allow_list: allowList, runner })
