#!/bin/sh
# Checks that every required dependency has a wheel for 64-bit Pi OS. Usage: check-wheels.sh PYTHON VERSION...
set -eu
python=$1
shift
cd "$(dirname "$0")/.."

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
"$python" -c 'import tomllib
print(*tomllib.load(open("pyproject.toml", "rb"))["project"]["dependencies"], sep="\n")' >"$scratch/required"

# Bookworm has glibc 2.36, and pip wants each older one named.
platforms=$(seq -f '--platform=manylinux_2_%g_aarch64' 17 36)
for version; do
    # shellcheck disable=SC2086 # one word for each platform
    "$python" -m pip download --quiet --disable-pip-version-check --only-binary=:all: --python-version="$version" \
        --platform=manylinux2014_aarch64 $platforms --dest="$scratch/$version" --requirement="$scratch/required"
    (cd "$scratch" && printf '%s\n' "$version"/*.whl)
done
