"""The command, in a wheel."""
import os
import sys


def main() -> None:
    command = os.path.join(os.path.dirname(__file__), "bin", "glintsim")
    os.execv(command, [command, *sys.argv[1:]])


if __name__ == "__main__":
    main()
