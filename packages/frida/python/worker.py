"""The worker that runs Frida's Python binding, 16 or 17. When its input ends, it releases everything and exits."""

import json
import os
import signal
import sys
import traceback

from outbox import Outbox


def main() -> None:
    options = json.loads(sys.argv[1])
    outbox = Outbox(options)
    try:
        import frida
        from operations import Operations

        if int(frida.__version__.split(".")[0]) < 16:
            raise ImportError(f"It is {frida.__version__}, and 16 or later is needed.")
    except Exception as error:
        outbox.send({"notice": "unavailable", "message": str(error)})
        outbox.flush()
        return
    outbox.start()
    outbox.send({"notice": "ready", "version": frida.__version__})
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    try:
        Operations(outbox, options["maxResultBytes"]).serve(json.loads(line) for line in sys.stdin.buffer)
    except Exception:
        traceback.print_exc()
    finally:
        # A thread that is stuck in Frida would keep Python from ending.
        os._exit(0)


main()
