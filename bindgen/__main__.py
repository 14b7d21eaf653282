import sys


def main() -> None:
    from bindgen.cli.main import run

    run(sys.argv[1:])


if __name__ == "__main__":
    main()
