from question import call

import askuser

askuser.ask(call())
