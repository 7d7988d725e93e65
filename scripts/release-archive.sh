#!/usr/bin/env bash
# Builds the release archive for this machine in target/dist, and prints its path.
# On Windows it runs in Git Bash and needs 7z.
set -euo pipefail
cd "$(dirname "$0")/.."

target=${CARGO_TARGET_DIR:-target}
host=$(rustc --print host-tuple)
exe=
[[ $host == *windows* ]] && exe=.exe

cargo build --release --locked --package shardwright --bins
shardwright=$target/release/shardwright$exe
version=$("$shardwright" --version)
name=shardwright-${version##* }-$host

folder=$target/dist/$name
rm -rf "$folder"
mkdir -p "$folder/completions"
cp "$shardwright" "$target/release/mg-uoxconv$exe" README.md CHANGELOG.md LICENSE-APACHE LICENSE-MIT "$folder"
cp crates/map/page/leaflet/LICENSE "$folder/LICENSE-LEAFLET"
cp -R docs "$folder"
for completion in bash:shardwright.bash zsh:_shardwright fish:shardwright.fish powershell:_shardwright.ps1; do
  "$shardwright" completions "${completion%:*}" >"$folder/completions/${completion#*:}"
done

cd "$target/dist"
if [[ $exe ]]; then
  archive=$name.zip
  rm -f "$archive"
  7z a "$archive" "$name" >/dev/null
else
  archive=$name.tar.gz
  tar -czf "$archive" "$name"
fi
echo "$PWD/$archive"
