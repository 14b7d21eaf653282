#!/usr/bin/env bash
# Sets up an environment beside this script, once, and runs bindgen in it with the arguments given.
set -euo pipefail
here=$(dirname "$(realpath "$0")")
environment=$here/.venv
python=${PYTHON:-python3}

if ! cmp -s "$here/pyproject.toml" "$environment/installed.toml" || ! "$environment/bin/python" -c '' 2>/dev/null; then
  if ! "$python" -c 'import ensurepip' 2>/dev/null && command -v apt-get >/dev/null; then
    echo "Installing python3-venv" >&2
    as_root=()
    [ "$(id -u)" = 0 ] || as_root=(sudo)
    { "${as_root[@]}" apt-get update -qq && "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -qqy python3-venv; } >&2
  fi
  if ! "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))'; then
    echo "bind.sh: bindgen needs Python 3.11 or later. Install one, and name it in PYTHON." >&2
    exit 2
  fi
  echo "Setting up $environment" >&2
  "$python" -m venv --clear "$environment"
  "$environment/bin/python" -m pip install --quiet --disable-pip-version-check --editable "$here" >&2
  cp "$here/pyproject.toml" "$environment/installed.toml"
fi
exec "$environment/bin/python" -P -m bindgen "$@"
