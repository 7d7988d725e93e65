#!/usr/bin/env bash
# Tries installed binaries from an empty folder: the sample, the console, the map and the converter.
# The argument is the folder that holds shardwright and mg-uoxconv.
set -euo pipefail
bin=$(cd "${1:?name the folder of the binaries}" && pwd)
scratch=$(mktemp -d)
trap 'cd / && rm -rf "$scratch"' EXIT
cd "$scratch"

"$bin/shardwright" generate --sample
"$bin/shardwright" check --sample --strict
printf 'player Ada Village Square\nwhere Ada\n' | "$bin/shardwright" console --sample
"$bin/shardwright" map --sample --png map.png
test -s map.png

printf '[pebble]\n{\nid=0x1363\nname=pebble\n}\n' >pebble.dfn
"$bin/mg-uoxconv" --source pebble.dfn --destination items
test -s items/pebble.toml
