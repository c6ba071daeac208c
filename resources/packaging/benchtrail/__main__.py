"""Replaces this process with the benchtrail program that the wheel carries."""

import os
import signal
import sys


def main() -> None:
    # Python ignores these signals, and the program would inherit that.
    for number in (signal.SIGPIPE, signal.SIGXFSZ):
        signal.signal(number, signal.SIG_DFL)
    program = os.path.join(os.path.dirname(__file__), "bin", "benchtrail")
    os.execv(program, [program] + sys.argv[1:])


if __name__ == "__main__":
    main()
