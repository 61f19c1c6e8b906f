#!/bin/sh
# Runs an installed Maven 3.10 or newer, or else fetches a pinned one from Apache's archive.
set -eu

version=3.10.3
sha512=7d3df2acfb4fd2a6e0e2bd19509e336484cc7c205e6c26bdba4cf5656a6513ee64d97e8de0350eb484b8e905c9b4b0058b9a14086293fed788599b593a3c16ff
cache=$(cd "$(dirname "$0")" && pwd)/.mvn/maven
fetched=$cache/apache-maven-$version/bin/mvn

if [ ! -x "$fetched" ]; then
  if mvn --version 2>/dev/null | grep -Eq 'Apache Maven (3\.[1-9][0-9]|[4-9])'; then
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
