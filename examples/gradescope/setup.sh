#!/usr/bin/env bash
# Gradescope runs this once, as root, when it builds the autograder.
# It needs the file that `npm pack` makes of this program, in the same ZIP.
set -euo pipefail
home=${AUTOGRADER:-/autograder}

apt-get update
DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends \
  bubblewrap iproute2 netbase ca-certificates curl default-jdk-headless python3 ruby g++ make mono-mcs

# Ubuntu 22.04 has only Node 12.
if ! printf 'v20.17\n%s\n' "$(node --version 2>/dev/null)" | sort --check=quiet --version-sort; then
  curl -fsSL https://nodejs.org/dist/v22.12.0/node-v22.12.0-linux-x64.tar.gz |
    tar -xz -C /usr/local --strip-components=1
fi

npm install --prefix "$home/grader" --ignore-scripts "$home"/source/battleship-*.tgz
