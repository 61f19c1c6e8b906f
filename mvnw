#!/bin/sh
# Runs an installed Maven 3.8 or newer, or else fetches a pinned one from Apache's archive.
set -eu

version=3.9.16
sha512=831a8591fe20c8243b1dbe7d71e3244f31d1665b0804b2e825e38cbbe5ce0cafb8338851f90780735568773e0a6cd07bbec107cda0b896b008b861075358b6f6
cache=$(cd "$(dirname "$0")" && pwd)/.mvn/maven
fetched=$cache/apache-maven-$version/bin/mvn

if [ ! -x "$fetched" ]; then
  if mvn --version 2>/dev/null | grep -Eq 'Apache Maven (3\.([89]|[1-9][0-9])|[4-9])'; then
    exec mvn "$@"
  fi
  echo "Fetching Maven $version..." >&2
  mkdir -p "$cache"
  archive=$cache/maven.tar.gz
  url=https://archive.apache.org/dist/maven/maven-3/$version/binaries/apache-maven-$version-bin.tar.gz
  if command -v curl >/dev/null; then curl -fsSL -o "$archive" "$url"; else wget -q -O "$archive" "$url"; fi
  if command -v sha512sum >/dev/null; then digest=sha512sum; else digest="shasum -a 512"; fi
  if [ "$($digest "$archive" | cut -d' ' -f1)" != "$sha512" ]; then
    echo "The checksum of $url is not the pinned one; refusing to run it." >&2
    exit 1
  fi
  tar -xzf "$archive" -C "$cache"
  rm "$archive"
fi
exec "$fetched" "$@"
