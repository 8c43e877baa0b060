"""The entry point. It imports nothing until Ctrl-C can no longer print a traceback."""

import signal


def main() -> int:
    if signal.getsignal(signal.SIGINT) == signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    from pdflayout_cli.process import run_command

    return run_command()
