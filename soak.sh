#!/usr/bin/env bash
# Runs mixed work under a small heap, on the JVM and in Node at once, and fails if memory grows or
# something opened is not closed. Usage: ./soak.sh [SECONDS] (default 600)
set -euo pipefail
cd "$(dirname "$0")"

exec mvn -q -Dquick -pl js-tests -am test -Dtest=SoakTest -Dparity=jvm,node \
  -Dpronto.soak.seconds="${1:-600}"
