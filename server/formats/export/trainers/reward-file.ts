export const REWARD_URL = 'VERIEVOL_REWARD_URL'

/** A Python reward file: one client for `verievol reward-server`, then the trainer's entry point. */
export const rewardFile = (
  trainer: string,
  entry: string,
): string => `"""VeriEvol's reward for ${trainer}: 1 for the right answer, less a penalty for a format error.

Grading is done by \`verievol reward-server\`, whose address is in ${REWARD_URL}.
Every failure raises, since a zero in place of a grade would punish right answers.
"""

import http.client
import json
import os
import time
import urllib.error
import urllib.request

BATCH = 256
TIMEOUT_SECONDS = 120
PAUSES_SECONDS = (0, 1, 4)

# Clusters often set a proxy, which cannot reach a server of their own.
_opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))


def _post(items):
    address = os.environ.get("${REWARD_URL}", "").rstrip("/")
    if not address:
        raise RuntimeError("Set ${REWARD_URL} to the address of \`verievol reward-server\`.")
    url = address if address.endswith("/reward") else address + "/reward"
    request = urllib.request.Request(url, json.dumps(items).encode(), {"Content-Type": "application/json"})
    for pause in PAUSES_SECONDS:
        time.sleep(pause)
        try:
            with _opener.open(request, timeout=TIMEOUT_SECONDS) as response:
                grades = json.load(response)
        except urllib.error.HTTPError as error:
            reason = error.read().decode(errors="replace")
            raise RuntimeError(f"The reward server at {url} answered {error.code}: {reason}") from None
        except (OSError, http.client.HTTPException) as error:
            failure = error
            continue
        if not isinstance(grades, list) or len(grades) != len(items):
            raise RuntimeError(f"{url} is not a VeriEvol reward server.")
        return grades
    raise RuntimeError(f"Cannot reach \`verievol reward-server\` at {url}: {failure}")


def _grades(items):
    return [grade for at in range(0, len(items), BATCH) for grade in _post(items[at : at + BATCH])]


def _item(reply, answer, checker, question):
    return {"prediction": reply, "gold": answer, "contract": json.loads(checker), "prompt": question}


${entry.trim()}
`
